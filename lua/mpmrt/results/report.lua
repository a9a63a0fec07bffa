-- mpm.report: a run's results, for a sweep or for whoever reads standard output.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local vector = require "mpmrt.vector"

local AXES = { "x", "y", "z" }
local IS_SCALAR = { number = true, string = true, boolean = true }

---@param results table
---@return string[][] rows a name and a value each, in the order of the names
local function flatten(results)
  local rows = {}
  for _, name in ipairs(check.sorted_keys(results)) do
    local value = results[name]
    if vector.is_vector(value) then
      for i = 1, #value do
        rows[#rows + 1] = { name .. "." .. AXES[i], csv.text(value[i]) }
      end
    else
      check.that(IS_SCALAR[type(value)], name, "a number, string, boolean or vector", value)
      rows[#rows + 1] = { name, csv.text(value) }
    end
  end
  return rows
end

---@param results table<string, mpmrt.Cell|mpmrt.VectorLike>
return function(results)
  check.that(type(results) == "table", "the argument of report", "a table", results)
  for name in pairs(results) do
    if type(name) ~= "string" or not name:find "%S" then
      core.fail "each result needs a name, as in mpm.report { energy = 1.5 }"
    end
  end
  local rows = flatten(results)
  if output.checkpointer and options.on_report then output.checkpointer:note_report(rows) end
  if options.on_report then return options.on_report(rows) end
  for _, row in ipairs(rows) do
    print(row[1] .. " = " .. row[2])
  end
end
