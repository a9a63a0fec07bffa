-- Shows a value at the prompt.
local csv = require "mpmrt.base.csv"

local WIDTH, DEEPEST, MOST_ENTRIES = 80, 4, 100

---@param a any
---@param b any
---@return boolean
local function key_order(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "number" then return a < b end
  return tostring(a) < tostring(b)
end

---@param value table
---@return any[]
local function keys_of(value)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_order)
  return keys
end

---@param entries string[]
---@return string
local function enclose(entries)
  if #entries == 0 then return "{}" end
  local line = "{ " .. table.concat(entries, ", ") .. " }"
  if #line <= WIDTH and not line:find "\n" then return line end
  return "{\n  " .. table.concat(entries, ",\n"):gsub("\n", "\n  ") .. ",\n}"
end

---@param value any
---@param depth integer
---@param open table<table, boolean> the enclosing tables, to detect cycles
---@return string
local function show(value, depth, open)
  if type(value) == "number" then return csv.text(value) end
  if type(value) == "string" and depth > 0 then return (("%q"):format(value):gsub("\n", "n")) end
  local events = debug.getmetatable(value)
  if type(value) ~= "table" or events and events.__tostring then return tostring(value) end
  if open[value] or depth == DEEPEST then return "{ ... }" end
  open[value] = true
  local keys, entries = keys_of(value), {}
  for i = 1, math.min(#keys, MOST_ENTRIES) do
    local key = keys[i]
    local name = type(key) == "string" and key:match "^[%a_][%w_]*$"
    local label = key == i and "" or (name or ("[%s]"):format(show(key, DEEPEST, open))) .. " = "
    entries[i] = label .. show(value[key], depth + 1, open)
  end
  if #keys > MOST_ENTRIES then table.insert(entries, ("... %d more"):format(#keys - #entries)) end
  open[value] = nil
  return enclose(entries)
end

---@param value any
---@return string
return function(value) return show(value, 0, {}) end
