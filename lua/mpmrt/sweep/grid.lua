-- The cases of a sweep: every combination of its parameters' values, numbered from 1.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local range = require "mpmrt.sweep.range"
local usage = require "mpmrt.base.usage"

---@class mpmrt.Grid
---@field names string[] in the command line's order
---@field values table<string, string[]>
---@field count integer of cases
---@field ranges table<string, string> by name, the first range that a parameter was given
---@field warnings string[] about ranges that may not be what was meant
local Grid = {}
Grid.__index = Grid

local MAX_CASES = 1000000

---@alias mpmrt.Case table<string, string> a value for each parameter

---Splits at the commas that are outside braces.
---@param text string
---@return string[]
local function split(text)
  local items, start, depth = {}, 1, 0
  for at, mark in (text .. ","):gmatch "()([{},])" do
    depth = depth + (mark == "{" and 1 or mark == "}" and -1 or 0)
    if mark == "," and depth == 0 then
      items[#items + 1], start = text:sub(start, at - 1):match "^%s*(.-)%s*$", at + 1
    end
  end
  return depth == 0 and items or {}
end

---One spelling for a value, since a spreadsheet saves 1e-3 as 0.001 and true as TRUE.
---@param text string
---@return string
local function canonical(text)
  local number, list = tonumber(text), text:match "^{(.*)}$"
  if number then return tostring(math.tointeger(number) or ("%.15g"):format(number)) end
  if text:lower() == "true" or text:lower() == "false" then return text:lower() end
  if not list then return text end
  local items = split(list)
  for i, item in ipairs(items) do
    items[i] = canonical(item)
  end
  return "{" .. table.concat(items, ",") .. "}"
end

---Double quotes keep text such as "10:30:15" from being a range. Any other text keeps its quotes.
---@param name string
---@param item string one of those between commas
---@return string[] values
function Grid:expand(name, item)
  local quoted = item:match '^"%s*(.-)%s*"$'
  if quoted and range.is_range(quoted) then return { quoted } end
  if not range.is_range(item) then return { item } end
  local values, warning = range.expand(name, item)
  self.ranges[name], self.warnings[#self.warnings + 1] = self.ranges[name] or item, warning
  return values
end

---@param name string
---@param text string
---@return string[]
function Grid:values_of(name, text)
  local items, values, seen = split(text), {}, {}
  if #items == 0 then usage.fail(("the braces in %s=%s do not match"):format(name, text)) end
  for _, item in ipairs(items) do
    if item == "" then usage.fail(("%s=%s has an empty value"):format(name, text)) end
    for _, value in ipairs(self:expand(name, item)) do
      local spelling = canonical(value)
      if seen[spelling] then usage.fail(("%s has the value %s twice"):format(name, value)) end
      values[#values + 1], seen[spelling] = value, true
    end
  end
  return values
end

---@param arguments mpmrt.Arguments
---@return mpmrt.Grid
function Grid.new(arguments)
  local names = arguments.names
  if #names == 0 then usage.fail "a sweep needs a parameter and its values, as in dx=0.02,0.01" end
  local grid = { names = names, values = {}, count = 1, ranges = {}, warnings = {} }
  setmetatable(grid, Grid)
  for _, name in ipairs(names) do
    if grid.values[name] then
      usage.fail(("%s is given twice; put vectors in quotes, as in '%s={1,2}'"):format(name, name))
    end
    grid.values[name] = grid:values_of(name, arguments.overrides[name])
    grid.count = grid.count * #grid.values[name]
    if grid.count > MAX_CASES then
      usage.fail(("with %s, the sweep has more than the limit of %d cases"):format(name, MAX_CASES))
    end
  end
  return grid
end

---Refuses a range for text, and explains colons in a number. Only the scene knows the types.
---@param defaults table<string, any> of the scene's parameters
function Grid:check_ranges(defaults)
  for _, name in ipairs(self.names) do
    local kind, given = type(defaults[name]), self.ranges[name]
    if kind == "string" and given then
      local message = "%s takes text, but %s is a range of numbers; list them with commas or, %s"
      usage.fail(message:format(name, given, range.advice(name, given)))
    end
    for _, value in ipairs(kind == "number" and self.values[name] or {}) do
      if value:find ":" then
        local message = "%s must be a number or a range, but is '%s'; a range is start:end:step, "
          .. "as in 0.01:0.05:0.01"
        usage.fail(message:format(name, value))
      end
    end
  end
end

---The last parameter changes fastest.
---@param number integer
---@return mpmrt.Case
function Grid:case(number)
  local case, rest = {}, number - 1
  for i = #self.names, 1, -1 do
    local values = self.values[self.names[i]]
    case[self.names[i]], rest = values[rest % #values + 1], rest // #values
  end
  return case
end

---The characters of a value that a folder's name spells as %XX. Windows allows fewer, drops a point
---or a space at the end, and takes a capital for the small letter.
---@param text string
---@param values string[] all that the parameter takes
---@return string
local function escaped(text, values)
  local function escape(character) return ("%%%02X"):format(character:byte()) end
  if core.system ~= "windows" then return (text:gsub("[%c/%%=]", escape)) end
  local unfit = '[%c/%%=\\<>:"|?*]'
  for _, other in ipairs(values) do
    other = canonical(other)
    if other ~= text and other:lower() == text:lower() then unfit = "[%u" .. unfit:sub(2) end
  end
  return (text:gsub(unfit, escape):gsub("[. ]$", escape))
end

---Names a case and its folder, whatever the order of the parameters or the spelling of the values.
---@param case mpmrt.Case
---@return string
function Grid:label(case)
  local parts = {}
  for i, name in ipairs(check.sorted_keys(self.values)) do
    parts[i] = name .. "=" .. escaped(canonical(case[name]), self.values[name])
  end
  return table.concat(parts, ",")
end

return Grid
