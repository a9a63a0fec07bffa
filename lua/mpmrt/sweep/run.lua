-- mpmrt sweep: picks the cases that are left, has each run, and alone writes the results.
local Origin = require "mpmrt.sweep.origin"
local Sheet = require "mpmrt.sweep.sheet"
local case = require "mpmrt.sweep.case"
local core = require "mpmrt.core"
local files = require "mpmrt.files"
local options = require "mpmrt.options"
local status = require "mpmrt.status"

---@param format string
---@param ... any
local function progress(format, ...)
  if not options.quiet then io.stderr:write(format:format(...), "\n") end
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
  if files.read(path) and origin:continue() then
    local warning = "warning: %s has changed since %s was written; delete that to run all again\n"
    io.stderr:write(warning:format(arguments.words[1], path))
  end
  return origin
end

---@param grid mpmrt.Grid
---@param sheet mpmrt.Sheet
---@return integer[]
local function unfinished(grid, sheet)
  local numbers = {}
  for number = 1, grid.count do
    if not sheet:is_finished(grid:label(grid:case(number))) then numbers[#numbers + 1] = number end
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

---@param program mpmrt.Program
---@param arguments mpmrt.Arguments
---@param grid mpmrt.Grid
---@return integer status
return function(program, arguments, grid)
  local origin = claim_folder(program, arguments, grid)
  local sheet = Sheet.open(grid, origin)
  local numbers, failed = unfinished(grid, sheet), 0
  for _, number in ipairs(numbers) do
    local values = grid:case(number)
    local label = grid:label(values)
    if program.was_interrupted() then return status.INTERRUPTED end
    progress("case %d of %d: %s", number, grid.count, label)
    local outcome = case.run(program, arguments.argv, number)
    if outcome.message and program.was_interrupted() then return status.INTERRUPTED end
    if is_fatal(outcome) then return outcome.status end
    sheet = Sheet.open(grid, origin) -- the user may have edited it while the case ran
    sheet:put(values, outcome)
    sheet:save()
    if outcome.message then
      failed = failed + 1
      local reason = outcome.explained and "" or ": " .. outcome.message
      io.stderr:write(("mpmrt: case %s failed%s\n"):format(label, reason))
    end
  end
  local summary = "%d done, %d failed, %d skipped; the results are in %s"
  progress(summary, #numbers - failed, failed, grid.count - #numbers, sheet.path)
  return failed > 0 and status.FAILED or status.DONE
end
