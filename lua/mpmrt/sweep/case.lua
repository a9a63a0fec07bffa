-- Runs one case in a process of its own. It needs only the sweep's command line and the case's
-- number, and gives plain data back, so any worker can run any case.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local files = require "mpmrt.base.files"
local mpm = require "mpmrt"
local options = require "mpmrt.base.options"
local reload = require "mpmrt.script.reload"

local case = {}

---@class mpmrt.Outcome
---@field status integer? the exit status; nil after a signal
---@field message string? why it failed
---@field explained boolean whether the case gave the reason, as it cannot in a crash or os.exit
---@field results string[][] a name and a value each, in the order they were first reported
---@field inputs string[][] the path and the digest of each file that it read
---@field printed string its standard output, if that was held back

---@class mpmrt.Job
---@field program mpmrt.Program
---@field process integer
---@field file { path: string } for its results
---@field output { path: string }? for its standard output

---The status or signal of a case, its results and its standard output, as one text for MPI to send.
local ENDING = "<s8s8s8"

---@param program mpmrt.Program
---@param arguments mpmrt.Arguments the sweep's
---@param number integer
---@param local_rank integer?
---@return mpmrt.Job
function case.start(program, arguments, number, local_rank)
  local argv, file = arguments.argv, files.temporary()
  local output = arguments.jobs > 1 and files.temporary() or nil
  local stream <close> = output and assert(core.open(output.path, "write"))
  local own =
    { [0] = argv[0], ("--sweep-case=%d:%s:%s"):format(number, local_rank or "", file.path) }
  local process = program.start_again(table.move(argv, 1, #argv, #own + 1, own), stream)
  return { program = program, process = process, file = file, output = output }
end

---@param job mpmrt.Job
---@param manner "poll"|"kill"
---@return string? ending nil while it runs
function case.finish(job, manner)
  local status = job.program.wait_for(job.process, manner)
  if not status then return nil end
  local file <close> = job.file
  local output <close> = job.output
  local printed = output and files.read(output.path)
  return ENDING:pack(tostring(status), files.read(file.path) or "", printed or "")
end

---@param ending string
---@return mpmrt.Outcome
function case.outcome(ending)
  local how, text, printed = ENDING:unpack(ending)
  local outcome = { status = tonumber(how), results = {}, inputs = {}, explained = false }
  outcome.printed = printed
  local places = {}
  for _, record in ipairs(csv.decode(text) or {}) do
    if record[3] then
      table.insert(outcome.inputs, { record[2], record[3] })
    elseif record[1] == "" then
      outcome.message, outcome.explained = record[2], true
    else
      places[record[1]] = places[record[1]] or #outcome.results + 1
      outcome.results[places[record[1]]] = record
    end
  end
  if outcome.status ~= 0 and not outcome.explained then
    outcome.message = (outcome.status and "exited with status " or "ended by a signal: ") .. how
  end
  return outcome
end

---Sets this process up to run one case. Results are written as they come, so they survive a crash.
---@param grid mpmrt.Grid
---@param arguments mpmrt.Arguments
function case.enter(grid, arguments)
  options.overrides, options.swept = grid:case(arguments.case), grid.values
  options.out = arguments.out .. "/" .. grid:label(options.overrides)
  options.video = options.video and options.out .. "/" .. files.name_of(options.video)
  options.quiet = options.quiet or arguments.jobs > 1 -- several progress bars would share one line
  local declare = mpm.params
  function mpm.params(defaults)
    if type(defaults) == "table" then grid:check_ranges(defaults) end
    return declare(defaults)
  end
  local file = assert(core.open(arguments.outcome, "write"))
  function options.on_report(rows) assert(assert(file:write(csv.encode(rows))):flush()) end
end

---Tells the sweep why this process fails, if it is a case. The message is a result with no name.
---@param message string
function case.record_failure(message)
  if options.on_report then options.on_report { { "", message } } end
end

---Tells the sweep which files this process has read, if it is a case.
function case.record_inputs()
  local inputs = options.on_report and reload.inputs() or {}
  for _, path in ipairs(check.sorted_keys(inputs)) do
    local digest = inputs[path] == "needed" and core.digest_file(path)
    if digest then options.on_report { { "", options.program.real_path(path), digest } } end
  end
end

return case
