-- Runs one case in a process of its own. It needs only the sweep's command line and the case's
-- number, and gives plain data back, so any worker can run any case.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local reload = require "mpmrt.script.reload"

local case = {}

---@class mpmrt.Outcome
---@field status integer? the exit status; nil after a signal
---@field message string? why it failed
---@field explained boolean whether the case gave the reason, as it cannot in a crash or os.exit
---@field results string[][] a name and a value each, in the order they were first reported
---@field inputs string[][] the path and the digest of each file that it read

---@class mpmrt.Job
---@field program mpmrt.Program
---@field process integer
---@field file { path: string }

---@param program mpmrt.Program
---@param argv string[] the sweep's command line
---@param number integer
---@param local_rank integer?
---@return mpmrt.Job
function case.start(program, argv, number, local_rank)
  local file = files.temporary()
  local own =
    { [0] = argv[0], ("--sweep-case=%d:%s:%s"):format(number, local_rank or "", file.path) }
  local process = program.start_again(table.move(argv, 1, #argv, #own + 1, own))
  return { program = program, process = process, file = file }
end

---@param job mpmrt.Job
---@param manner "poll"|"kill"
---@return string? ending a line with its status or signal, and then its results; nil while it runs
function case.finish(job, manner)
  local status = job.program.wait_for(job.process, manner)
  if not status then return nil end
  local file <close> = job.file
  return status .. "\n" .. (files.read(file.path) or "")
end

---@param ending string
---@return mpmrt.Outcome
function case.outcome(ending)
  local how, text = ending:match "^(.-)\n(.*)$"
  local outcome = { status = tonumber(how), results = {}, inputs = {}, explained = false }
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
  options.video = options.video and options.out .. "/" .. options.video:match "[^/]*$"
  local file = assert(io.open(arguments.outcome, "wb"))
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
