-- mpm.sampled: numbers or vectors on a lattice, which plain and traced functions both interpolate.
-- The values live in a GPU buffer, so that a write compiles nothing and --resume keeps it.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local vector = require "mpmrt.vector"

---@class mpmrt.Sampled
---@field min number[]
---@field max number[]
---@field size integer[]
---@field width integer how many numbers each point has
---@field buffer mpmrt.Buffer
---@overload fun(x: number|mpmrt.VectorLike): any
local Sampled = {}

local metatable = { __name = "sampled", __index = Sampled }
local sampled = {}

local MOST_NUMBERS, MOST_FLOAT = 1 << 24, 0x1.fffffep127 -- a traced place is a float

---@type table<mpmrt.Buffer, mpmrt.Array> until the buffer is next written
local copies = setmetatable({}, { __mode = "k" })

---@param buffer mpmrt.Buffer
---@return mpmrt.Array
function sampled.contents(buffer)
  copies[buffer] = copies[buffer] or buffer:read()
  return copies[buffer]
end

---The tracer has a read on the GPU stand in for this.
---@param field mpmrt.Sampled
---@param place number from 0
---@return number
function sampled.fetch(field, place)
  if place ~= place then return place end
  return (sampled.contents(field.buffer):get(math.floor(place) + 1))
end

---@param field mpmrt.Sampled
---@param place number of the first number of the cell's first corner
---@param shares number[] how far the point is across the cell, along each axis
---@param strides integer[]
---@param axis integer
---@return number
local function blend(field, place, shares, strides, axis)
  if axis == 0 then return sampled.fetch(field, place) end
  local near = blend(field, place, shares, strides, axis - 1)
  local far = blend(field, place + strides[axis], shares, strides, axis - 1)
  return near + shares[axis] * (far - near)
end

function metatable.__call(field, x)
  local axes = #field.size
  if type(x) == "number" then x = { x } end
  if type(x) ~= "table" or #x ~= axes then
    core.fail(("this lattice takes a point with %d coordinates"):format(axes))
  end
  local place, shares, strides = 0, {}, { field.width }
  for axis, count in ipairs(field.size) do
    local low, high = field.min[axis], field.max[axis]
    local cells = math.min(math.max((x[axis] - low) * ((count - 1) / (high - low)), 0), count - 1)
    local cell = math.min(math.floor(cells), count - 2)
    place, shares[axis] = place + cell * strides[axis], cells - cell
    strides[axis + 1] = strides[axis] * count
  end
  local result = {}
  for i = 1, field.width do
    result[i] = blend(field, place + (i - 1), shares, strides, axes)
  end
  return field.width == 1 and result[1] or vector.new(result)
end

---@param field mpmrt.Sampled
---@param n integer from 0
---@return number|mpmrt.Vector
local function point_of(field, n)
  local x = {}
  for axis, count in ipairs(field.size) do
    x[axis] = field.min[axis] + (field.max[axis] - field.min[axis]) * (n % count) / (count - 1)
    n = n // count
  end
  return #x == 1 and x[1] or vector.new(x)
end

---@param field mpmrt.Sampled
---@param values any
---@return number[] numbers
---@return integer width
local function flatten(field, values)
  local count, is_function = 1, type(values) == "function"
  for _, along in ipairs(field.size) do
    count = count * (along + 0.0)
  end
  local is_array = type(values) == "userdata" and debug.getmetatable(values).__name == "mpmrt.array"
  local is_valid = is_function or is_array or type(values) == "table"
  check.that(is_valid, "values", "a list, an array or a function of position", values)
  if not is_function and #values ~= count then
    core.fail(("values has %d entries, but the lattice has %.0f points"):format(#values, count))
  end
  local numbers, width = {}, field.width
  for n = 1, count do
    local row = is_array and { values:get(n) } ---@type any
    if not is_array then row = is_function and values(point_of(field, n - 1)) end
    if not (is_array or is_function) then row = values[n] end
    row = type(row) == "table" and row or { row }
    width = width or math.min(math.max(#row, 1), 3)
    if count * width > MOST_NUMBERS then
      core.fail(("a lattice may hold %d numbers"):format(MOST_NUMBERS))
    end
    for i = 1, math.max(width, #row) do
      if i > width or not (check.is_finite(row[i]) and math.abs(row[i]) <= MOST_FLOAT) then
        local expected = width == 1 and "a finite number" or width .. " finite numbers"
        core.fail(("entry %d of values must be %s"):format(n, expected))
      end
      numbers[#numbers + 1] = row[i]
    end
  end
  return numbers, width
end

---@param values number[]|mpmrt.VectorLike[]|mpmrt.Array|function
function Sampled:write(values)
  if getmetatable(self) ~= metatable then check.method_call(nil, "lattice") end
  self.buffer:write((flatten(self, values)))
end

local buffer_methods = core.methods "buffer"
local write = buffer_methods.write

-- Hooks the buffer and not the lattice, since --resume writes the buffer.
buffer_methods.write = core.anchored(function(buffer, rows)
  write(buffer, rows)
  copies[buffer] = nil
end)

---@class mpmrt.SampledSettings
---@field min number|mpmrt.VectorLike
---@field max number|mpmrt.VectorLike
---@field size integer|integer[] how many points there are along each axis, counting both ends
---@field values number[]|mpmrt.VectorLike[]|mpmrt.Array|function with x running fastest

---@param settings mpmrt.SampledSettings
---@return mpmrt.Sampled
function sampled.new(settings)
  check.keys("sampled", settings, { "min", "max", "size", "values" })
  local field = { min = {}, max = {}, size = {} }
  local axes = vector.is_vector(settings.min) and #settings.min or 1
  for _, key in ipairs { "min", "max", "size" } do
    local given = settings[key]
    local is_list = vector.is_vector(given) and #given == axes
    local is_valid = is_list or type(given) == "number" and (axes == 1 or key == "size")
    check.that(is_valid, key, axes == 1 and "a number" or axes .. " numbers", given)
    for axis = 1, axes do
      field[key][axis] = is_list and given[axis] or given
      check.that(check.is_finite(field[key][axis]), key, "finite", field[key][axis])
    end
  end
  for axis, count in ipairs(field.size) do
    field.size[axis] = math.tointeger(count)
    check.that(field.size[axis] and count >= 2, "size", "a whole number of at least 2", count)
    check.that(field.max[axis] > field.min[axis], "max", "above min", field.max[axis])
  end
  local numbers, width = flatten(field, settings.values)
  field.width, field.buffer = width, require("mpmrt").buffer("float", numbers)
  return setmetatable(field, metatable)
end

return sampled
