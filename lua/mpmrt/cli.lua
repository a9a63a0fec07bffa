-- The mpmrt program: runs a command, and turns its outcome into an exit status.
local Grid = require "mpmrt.sweep.grid"
local bytecode = require "mpmrt.resume.bytecode"
local case = require "mpmrt.sweep.case"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local explain = require "mpmrt.cli.explain"
local mpm = require "mpmrt"
local options = require "mpmrt.base.options"
local params = require "mpmrt.script.params"
local prompt = require "mpmrt.cli.prompt"
local read_arguments = require "mpmrt.cli.arguments"
local reload = require "mpmrt.script.reload"
local run_busted = require "mpmrt.cli.busted"
local scenes = require "mpmrt.cli.scenes"
local session = require "mpmrt.cli.session"
local status = require "mpmrt.cli.status"
local sweep = require "mpmrt.sweep.run"
local usage = require "mpmrt.base.usage"

local PASSED_ON =
  "overrides duration frames out export fields video checkpoint resume profile quiet sandbox"

---@type table<string, fun(arguments: mpmrt.Arguments)>
local commands = {}

function commands.list()
  local bundled = scenes.bundled()
  for _, name in ipairs(check.sorted_keys(bundled)) do
    print(("%-28s %s"):format(name, bundled[name]:match "^%-%- *([^\n]*)"))
  end
end

function commands.info()
  local info = core.info()
  for _, key in ipairs(check.sorted_keys(info)) do
    print(("%-20s %s"):format(key, info[key]))
  end
end

---@param arguments mpmrt.Arguments
local function run_script(arguments)
  local name = arguments.words[1]
  _G.arg = table.move(arguments.rest, 1, #arguments.rest, 1, { [0] = name })
  reload.run(function()
    local chunk, problem
    if arguments.code then
      chunk, problem = scenes.load_code(arguments.code)
    else
      chunk, problem = scenes.load(name)
    end
    if not chunk then error(problem, 0) end
    options.code_digest = bytecode(chunk).digest
    chunk(table.unpack(arguments.rest))
    params.check_all_taken()
  end)
end

---@param arguments mpmrt.Arguments
---@param program mpmrt.Program
local function run_prompt(arguments, program)
  _G.mpm = mpm
  if arguments.code or arguments.words[1] then
    local err = prompt.attempt(program, run_script, arguments)
    if usage.is_mistake(err) then error(err) end
    if err then io.stderr:write(err, "\n") end
  elseif arguments.names[1] then
    usage.fail(("give the scene that takes the parameter '%s'"):format(arguments.names[1]))
  end
  prompt.run(program)
end

---@type fun(program: mpmrt.Program, ok: boolean, result: any): integer
local conclude

local function check_success()
  session.check_options()
  case.record_inputs()
end

---Runs a command between the session's start and its checks. os.exit is wrapped, so that a script
---which calls it still has its output finished.
---@param command fun(arguments: mpmrt.Arguments, program: mpmrt.Program)
---@param arguments mpmrt.Arguments
---@param program mpmrt.Program
local function in_session(command, arguments, program)
  local exit = os.exit
  ---@diagnostic disable-next-line: duplicate-set-field
  function os.exit(code, ...) -- luacheck: ignore 122
    local is_success = code == nil or code == true or code == 0
    local own = conclude(program, pcall(is_success and check_success or core.flush))
    exit(is_success and own or code, ...)
  end
  session.begin()
  command(arguments, program)
  check_success()
end

---@param arguments mpmrt.Arguments
---@param program mpmrt.Program
---@return integer? status
local function run_sweep(arguments, program)
  if arguments.code or arguments.interactive then usage.fail "a sweep takes neither -e nor -i" end
  local grid = Grid.new(arguments)
  if not arguments.case then return sweep(program, arguments, grid) end
  case.enter(grid, arguments)
  in_session(run_script, arguments, program)
end

---@param arguments mpmrt.Arguments
local function check_words(arguments)
  local words, expected = arguments.words, arguments.code and 0 or 1
  if #words < expected and not arguments.interactive then
    usage.fail "give a scene; mpmrt list shows the bundled ones"
  end
  if #words > expected then
    local message = "unexpected '%s': write a parameter as name=value, and other arguments after --"
    usage.fail(message:format(words[expected + 1]))
  end
end

---@param argv string[]
---@param program mpmrt.Program
---@return integer? status
local function dispatch(argv, program)
  if argv[1] == "test" then
    core.configure { headless = true }
    return run_busted(table.move(argv, 2, #argv, 1, { [0] = "mpmrt test" }))
  end
  local arguments = read_arguments(argv)
  local is_sweep = arguments.words[1] == "sweep"
  if is_sweep then table.remove(arguments.words, 1) end
  check_words(arguments)
  for key in PASSED_ON:gmatch "%S+" do
    options[key] = arguments[key]
  end
  options.program = program
  core.configure {
    device = arguments.device,
    local_rank = arguments.local_rank,
    headless = is_sweep or arguments.headless,
  }
  if is_sweep then return run_sweep(arguments, program) end
  local command = arguments.interactive and run_prompt or commands[arguments.words[1]] or run_script
  in_session(command, arguments, program)
end

---@param program mpmrt.Program
---@param ok boolean
---@param result any a status, or an error
---@return integer status
function conclude(program, ok, result)
  io.stdout:flush()
  local is_written, problem = pcall(session.finish)
  if not is_written and ok then
    ok, result = false, problem
  elseif not is_written then
    io.stderr:write("mpmrt: ", tostring(problem), "\n")
  end
  if program.was_interrupted() then
    io.stderr:write "mpmrt: interrupted\n"
    return status.INTERRUPTED
  elseif ok then
    return result or status.DONE
  end
  local message = tostring(result)
  if options.sandbox and message == "not enough memory" then
    message = "the script needs more memory than the sandbox's --max-memory"
  end
  io.stderr:write("mpmrt: " .. message .. "\n") -- in one piece, since cases share the stream
  case.record_failure(message)
  if usage.is_mistake(result) then
    io.stderr:write "Try mpmrt --help.\n"
    return status.MISUSED
  end
  return core.lacks_opengl() and status.NO_OPENGL or status.FAILED
end

---@param argv string[]
---@param program mpmrt.Program
---@return integer status
return function(argv, program)
  return conclude(program, xpcall(dispatch, explain, argv, program))
end
