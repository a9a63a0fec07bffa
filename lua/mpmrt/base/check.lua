-- Checks on what scripts give to the parts of the module that are written in Lua.
local core = require "mpmrt.core"

local check = {}

---@param map table
---@return string[]
function check.sorted_keys(map)
  local _ <close> = core.c_locale()
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = tostring(key)
  end
  table.sort(keys)
  return keys
end

---@param value any
---@return string
local function describe(value)
  local _ <close> = core.c_locale()
  if value ~= value then return "NaN" end
  if type(value) == "string" then return ("the string '%s'"):format(value) end
  if type(value) == "number" or type(value) == "boolean" then return tostring(value) end
  return value == nil and "nothing" or "a " .. type(value)
end

---@param is_valid any
---@param name string
---@param expected string
---@param value any
function check.that(is_valid, name, expected, value)
  if not is_valid then
    core.fail(("%s must be %s, but is %s"):format(name, expected, describe(value)))
  end
end

---@param value any
---@return boolean
function check.is_finite(value) return type(value) == "number" and math.abs(value) < math.huge end

---@param self any
---@param class string
function check.method_call(self, class)
  if type(self) ~= "userdata" then
    core.fail(("this is a method of a %s: call it with a colon, and not a dot"):format(class))
  end
end

---Refuses anything but a table whose keys are all known.
---@param owner string
---@param settings any
---@param known string[]
function check.keys(owner, settings, known)
  check.that(type(settings) == "table", "the argument of " .. owner, "a table", settings)
  local is_known = {}
  for _, key in ipairs(known) do
    is_known[key] = true
  end
  for _, key in ipairs(check.sorted_keys(settings)) do
    if not is_known[key] then core.fail(core.unknown(owner .. " key", key, known)) end
  end
end

return check
