-- The vectors that the runtime returns: lists of 2 or 3 numbers, with x, y, z and arithmetic.
local core = require "mpmrt.core"

---@class mpmrt.Vector
---@field [integer] number
---@field x number
---@field y number
---@field z number?
---@operator add(number[]|mpmrt.Vector): mpmrt.Vector
---@operator sub(number[]|mpmrt.Vector): mpmrt.Vector
---@operator mul(number|number[]|mpmrt.Vector): mpmrt.Vector
---@operator div(number|number[]|mpmrt.Vector): mpmrt.Vector
---@operator unm: mpmrt.Vector
local Vector = {}

---@alias mpmrt.VectorLike number[]|mpmrt.Vector

local AXES = { x = 1, y = 2, z = 3, w = 4 } -- a quaternion has four
local metatable = { __name = "vector" }

---@param value any
---@return boolean
local function is_vector(value)
  if type(value) ~= "table" or #value < 2 or #value > 3 then return false end
  for i = 1, #value do
    if type(value[i]) ~= "number" then return false end
  end
  return true
end

---@param a any
---@param b any
local function check_alike(a, b)
  if not (is_vector(a) and is_vector(b) and #a == #b) then
    core.fail "this needs two vectors with the same number of components"
  end
end

---Makes an operator that works component by component.
---@param operate fun(a: number, b: number): number
---@param takes_numbers boolean
---@return fun(a: any, b: any): mpmrt.Vector
local function componentwise(operate, takes_numbers)
  return function(a, b)
    local a_is_number, b_is_number = type(a) == "number", type(b) == "number"
    if not (takes_numbers and (a_is_number or b_is_number)) then check_alike(a, b) end
    local result = {}
    for i = 1, a_is_number and #b or #a do
      result[i] = operate(a_is_number and a or a[i], b_is_number and b or b[i])
    end
    return setmetatable(result, metatable)
  end
end

metatable.__add = componentwise(function(a, b) return a + b end, false)
metatable.__sub = componentwise(function(a, b) return a - b end, false)
metatable.__mul = componentwise(function(a, b) return a * b end, true)
metatable.__div = componentwise(function(a, b) return a / b end, true)

---@param v mpmrt.Vector
---@return mpmrt.Vector
function metatable.__unm(v) return v * -1 end

---@param a mpmrt.VectorLike
---@param b mpmrt.VectorLike
---@return boolean
function metatable.__eq(a, b)
  return #a == #b and a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
end

---@param v mpmrt.Vector
---@return string
function metatable.__tostring(v)
  local _ <close> = core.c_locale()
  return "{ " .. table.concat(v, ", ") .. " }"
end

---@param v mpmrt.Vector
---@param key any
---@return any
function metatable.__index(v, key) return AXES[key] and rawget(v, AXES[key]) or Vector[key] end

---@param v mpmrt.Vector
---@param key any
---@param value any
function metatable.__newindex(v, key, value) rawset(v, AXES[key] or key, value) end

---@param other mpmrt.VectorLike
---@return number
function Vector:dot(other)
  check_alike(self, other)
  return self[1] * other[1] + self[2] * other[2] + (self[3] or 0) * (other[3] or 0)
end

---@return number
function Vector:length() return math.sqrt(self:dot(self)) end

---@param other mpmrt.VectorLike
---@return mpmrt.Vector|number product a number in 2D
function Vector:cross(other)
  check_alike(self, other)
  local a, b = self, other
  local z = a[1] * b[2] - a[2] * b[1]
  if #a == 2 then return z end
  return setmetatable({ a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], z }, metatable)
end

---Returns a proxy for a table that was copied out of an object. Without `owner`, the copy is a
---vector, and assignment is refused because it would have no effect. With `owner`, the copy is a
---group of fields, and assignment is passed on to the owner.
---@param copy table
---@param name string
---@param owner any?
---@return table
local function freeze(copy, name, owner)
  local events = {}
  for event, handler in pairs(getmetatable(copy) or {}) do
    events[event] = handler
  end
  events.__index = copy
  events.__len = function() return #copy end
  events.__pairs = function() return next, copy, nil end
  events.__newindex = function(_, key, value)
    if owner then
      local field = ("%s.%s"):format(name, key)
      owner[field] = value
      copy[key] = owner[field]
      return
    end
    core.fail(
      ("this is a read-only copy: assign the whole vector, as in %s = %s"):format(name, copy)
    )
  end
  return setmetatable({}, events)
end

---@param components mpmrt.VectorLike
---@return mpmrt.Vector
local function new(components)
  if not is_vector(components) then core.fail "a vector is made from a list of 2 or 3 numbers" end
  return setmetatable({ table.unpack(components) }, metatable)
end

return { metatable = metatable, freeze = freeze, new = new, is_vector = is_vector }
