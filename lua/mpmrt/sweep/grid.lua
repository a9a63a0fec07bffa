-- The cases of a sweep: every combination of its parameters' values, numbered from 1.
local check = require "mpmrt.base.check"
local usage = require "mpmrt.base.usage"

---@class mpmrt.Grid
---@field names string[] in the command line's order
---@field values table<string, string[]>
---@field count integer of cases
local Grid = {}
Grid.__index = Grid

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

---@param name string
---@param text string
---@return string[]
local function values_of(name, text)
  local values, seen = split(text), {}
  if #values == 0 then usage.fail(("the braces in %s=%s do not match"):format(name, text)) end
  for _, value in ipairs(values) do
    if value == "" then usage.fail(("%s=%s has an empty value"):format(name, text)) end
    local spelling = canonical(value)
    if seen[spelling] then usage.fail(("%s has the value %s twice"):format(name, value)) end
    seen[spelling] = true
  end
  return values
end

---@param arguments mpmrt.Arguments
---@return mpmrt.Grid
function Grid.new(arguments)
  local names, values, count = arguments.names, {}, 1
  if #names == 0 then usage.fail "a sweep needs a parameter and its values, as in dx=0.02,0.01" end
  for _, name in ipairs(names) do
    if values[name] then
      usage.fail(("%s is given twice; put vectors in quotes, as in '%s={1,2}'"):format(name, name))
    end
    values[name] = values_of(name, arguments.overrides[name])
    count = count * #values[name]
  end
  return setmetatable({ names = names, values = values, count = count }, Grid)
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

---Names a case and its folder, whatever the order of the parameters or the spelling of the values.
---@param case mpmrt.Case
---@return string
function Grid:label(case)
  local function escape(character) return ("%%%02X"):format(character:byte()) end
  local parts = {}
  for i, name in ipairs(check.sorted_keys(self.values)) do
    parts[i] = name .. "=" .. canonical(case[name]):gsub("[%c/%%=]", escape)
  end
  return table.concat(parts, ",")
end

return Grid
