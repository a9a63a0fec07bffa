-- What a trace has read of the script's variables and tables. Those values become constants of the
-- GLSL, so they are kept, to tell when the script has changed one.
local outside = {}

---@class mpmrt.OutsideRead
---@field name string
---@field value any
---@field read fun(holder: any, key: any): any
---@field holder any
---@field key any

---@type mpmrt.OutsideRead[], table<any, table<any, true>>
local readings, seen = {}, {}

---@return mpmrt.OutsideRead[] readings since the last call
function outside.take()
  local taken = readings
  readings, seen = {}, {}
  return taken
end

---@param name string
---@param read fun(holder: any, key: any): any
---@param holder any
---@param key any
---@return any
function outside.read(name, read, holder, key)
  local value, keys = read(holder, key), seen[holder] or {}
  if not keys[key] then
    seen[holder], keys[key] = keys, true
    table.insert(readings, { name = name, value = value, read = read, holder = holder, key = key })
  end
  return value
end

---@param taken mpmrt.OutsideRead[]
---@return mpmrt.OutsideRead? reading the first that is out of date
function outside.find_change(taken)
  for _, reading in ipairs(taken) do
    local old, new = reading.value, reading.read(reading.holder, reading.key)
    if not (rawequal(old, new) or old ~= old and new ~= new) then return reading end
  end
end

return outside
