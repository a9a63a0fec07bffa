-- mpmrt sweep: hands the unfinished cases to the workers, and writes their results.
local Origin = require "mpmrt.sweep.origin"
local Sheet = require "mpmrt.sweep.sheet"
local Transcript = require "mpmrt.sweep.transcript"
local Workers = require "mpmrt.sweep.workers"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local status = require "mpmrt.cli.status"
local warn = require "mpmrt.base.warn"

---@param format string
---@param ... any
local function progress(format, ...)
  if not options.quiet then io.stderr:write(format:format(...) .. "\n") end
end

---@param program mpmrt.Program
---@param arguments mpmrt.Arguments
---@param grid mpmrt.Grid
---@return mpmrt.Origin
local function claim_folder(program, arguments, grid)
  local origin, path = Origin.new(program, arguments, grid), arguments.out .. "/sweep.csv"
  core.make_folders_for(path)
  if not program.lock_folder(arguments.out) then
    core.fail(("another sweep is writing into %s; give another --out"):format(arguments.out))
  end
  if not files.read(path) then return origin end
  local name, was_edited, has_other_code = arguments.words[1], origin:continue()
  if was_edited and not has_other_code then
    warn("%s has changed, but only in comments or layout, so the rows of %s stand", name, path)
  end
  local outdated = Sheet.open(grid, origin):outdate(has_other_code and name or nil)
  if outdated > 0 then
    warn("the scene or its inputs have changed, so %d rows of %s are outdated", outdated, path)
  end
  return origin
end

---@param grid mpmrt.Grid
---@param sheet mpmrt.Sheet
---@return integer[]
local function unfinished(grid, sheet)
  local numbers = {}
  for number = 1, grid.count do
    local label = grid:label(grid:case(number))
    sheet.origin:plan(label)
    if not sheet:is_finished(label) then numbers[#numbers + 1] = number end
  end
  return numbers
end

---Whether every other case would fail in the same way.
---@param outcome mpmrt.Outcome
---@return boolean
local function is_fatal(outcome)
  local code = outcome.status
  return outcome.explained and (code == status.MISUSED or code == status.NO_OPENGL)
end

---@param grid mpmrt.Grid
---@param origin mpmrt.Origin
---@param number integer
---@param outcome mpmrt.Outcome
local function record(grid, origin, number, outcome)
  local sheet = Sheet.open(grid, origin) -- the user may have edited it while the case ran
  sheet:put(grid:case(number), outcome)
  sheet:save()
  if outcome.message then
    local reason = outcome.explained and "" or ": " .. outcome.message
    io.stderr:write(("mpmrt: case %s failed%s\n"):format(grid:label(grid:case(number)), reason))
  end
end

---@param workers mpmrt.Workers
---@param grid mpmrt.Grid
---@param origin mpmrt.Origin
---@return integer status
local function lead(workers, grid, origin)
  local sheet, was_interrupted = Sheet.open(grid, origin), workers.program.was_interrupted
  local numbers, given, failed = unfinished(grid, sheet), 0, 0
  local transcript <close> = Transcript.new(numbers)
  for _ = 1, #numbers do
    while workers.free[1] and given < #numbers and not was_interrupted() do
      given = given + 1
      local number = numbers[given]
      progress("case %d of %d: %s", number, grid.count, grid:label(grid:case(number)))
      workers:give(number)
    end
    local number, outcome = workers:collect()
    if not (number and outcome) then break end
    transcript:add(number, outcome.printed)
    if is_fatal(outcome) then return outcome.status end
    -- Ctrl-C reaches the cases too, and one that it stopped has not failed.
    if not (outcome.message and was_interrupted()) then record(grid, origin, number, outcome) end
    if outcome.message then failed = failed + 1 end
  end
  if was_interrupted() then return status.INTERRUPTED end
  local summary = "%d done, %d failed, %d skipped; the results are in %s"
  progress(summary, #numbers - failed, failed, grid.count - #numbers, sheet.path)
  return failed > 0 and status.FAILED or status.DONE
end

---@param program mpmrt.Program
---@param arguments mpmrt.Arguments
---@param grid mpmrt.Grid
---@return integer? status
return function(program, arguments, grid)
  local workers <close> = Workers.new(program, arguments)
  if not workers:leads() then return workers:serve() end
  for _, warning in ipairs(grid.warnings) do
    warn("%s", warning)
  end
  return lead(workers, grid, claim_folder(program, arguments, grid))
end
