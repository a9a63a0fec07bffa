-- The mpmrt program: runs a command, and turns its outcome into an exit status.
local check = require "mpmrt.check"
local core = require "mpmrt.core"
local mpm = require "mpmrt"
local options = require "mpmrt.options"
local params = require "mpmrt.params"
local profiles = require "mpmrt.profiles"
local read_arguments = require "mpmrt.arguments"
local run_busted = require "mpmrt.busted"
local scenes = require "mpmrt.scenes"
local usage = require "mpmrt.usage"

local DONE, FAILED, MISUSED, NO_OPENGL, INTERRUPTED = 0, 1, 2, 3, 130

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
  local chunk, problem
  if arguments.code then
    _G.mpm = mpm
    chunk, problem = load(arguments.code, "=(command line)", "t")
  else
    chunk, problem = scenes.load(name)
  end
  if not chunk then error(problem, 0) end
  _G.arg = table.move(arguments.rest, 1, #arguments.rest, 1, { [0] = name })
  if options.profile then profiles.watch() end
  chunk(table.unpack(arguments.rest))
  params.check_all_taken()
  profiles.print()
end

---@param argv string[]
local function dispatch(argv)
  if argv[1] == "test" then
    core.configure { headless = true }
    run_busted(table.move(argv, 2, #argv, 1, { [0] = "mpmrt test" }))
    return
  end
  local arguments = read_arguments(argv)
  local words, expected = arguments.words, arguments.code and 0 or 1
  if #words < expected then usage.fail "give a scene; mpmrt list shows the bundled ones" end
  if #words > expected then
    local message = "unexpected '%s': write a parameter as name=value, and other arguments after --"
    usage.fail(message:format(words[expected + 1]))
  end
  for _, key in ipairs { "overrides", "duration", "frames", "out", "export", "profile", "quiet" } do
    options[key] = arguments[key]
  end
  core.configure { device = arguments.device, headless = arguments.headless }
  local command = commands[words[1]] or run_script
  command(arguments)
end

---Adds the script's own calls to a message, where there is more than one.
---@param err any
---@return any
local function with_calls(err)
  if usage.is_mistake(err) then return err end
  local calls = {}
  for line in debug.traceback("", 2):gmatch "\n\t([^\n]*)" do
    if line:find "^.-:%d+:" and not line:find "^mpmrt:" then calls[#calls + 1] = line end
  end
  return tostring(err) .. (#calls > 1 and "\n  from " .. table.concat(calls, "\n  from ") or "")
end

---@param argv string[]
---@param was_interrupted fun(): boolean
---@return integer status
return function(argv, was_interrupted)
  local ok, err = xpcall(dispatch, with_calls, argv)
  io.stdout:flush()
  if was_interrupted() then
    io.stderr:write "mpmrt: interrupted\n"
    return INTERRUPTED
  elseif ok then
    return DONE
  elseif usage.is_mistake(err) then
    io.stderr:write("mpmrt: ", tostring(err), "\nTry mpmrt --help.\n")
    return MISUSED
  end
  io.stderr:write("mpmrt: ", err, "\n")
  return core.lacks_opengl() and NO_OPENGL or FAILED
end
