-- Matrices of 2 or 3 rows, each of which is a vector. The tracer runs this same code on symbols.
local core = require "mpmrt.core"
local vector = require "mpmrt.vector"

---@class mpmrt.Matrix
---@field [integer] mpmrt.Vector
---@operator add(mpmrt.Matrix): mpmrt.Matrix
---@operator sub(mpmrt.Matrix): mpmrt.Matrix
---@operator mul(number|mpmrt.Matrix): mpmrt.Matrix
---@operator mul(mpmrt.Vector): mpmrt.Vector
---@operator div(number): mpmrt.Matrix
---@operator unm: mpmrt.Matrix
local Matrix = {}

local metatable = { __name = "matrix", __index = Matrix }
local matrix = { metatable = metatable }
local VECTOR = vector.metatable

---@param size integer
---@param entry fun(row: integer, column: integer): any
---@return mpmrt.Matrix
local function build(size, entry)
  local rows = {}
  for i = 1, size do
    rows[i] = setmetatable({ entry(i, 1), entry(i, 2), size == 3 and entry(i, 3) or nil }, VECTOR)
  end
  return setmetatable(rows, metatable)
end

---@param value any
---@return boolean
local function is_matrix(value)
  return type(value) == "table" and type(value[1]) == "table" and #value[1] == #value
end

---@param list number[]|number[][] rows; 4 or 9 numbers, row by row; or the 2 or 3 of a diagonal
---@return mpmrt.Matrix
function matrix.new(list)
  local count, has_rows = type(list) == "table" and #list or 0, is_matrix(list)
  local size = count == 4 and 2 or count == 9 and 3 or count
  local is_valid = (size == 2 or size == 3) and (size == count or not has_rows)
  for i = 1, count do
    local item = list[i]
    local is_row = vector.is_vector(item) and #item == size
    is_valid = is_valid and (has_rows and is_row or not has_rows and type(item) == "number")
  end
  if not is_valid then
    core.fail "a matrix is made from 2 or 3 rows, from 4 or 9 numbers, or from a diagonal of 2 or 3"
  end
  return build(size, function(i, j)
    if has_rows then return list[i][j] end
    return count > size and list[(i - 1) * size + j] or i == j and list[i] or 0
  end)
end

---A 3x3 multiple of the identity serves as a 2x2 one too, so that mpm.identity suits either.
---@param m mpmrt.Matrix
---@param size integer
---@return boolean
function matrix.fits(m, size)
  if #m <= size then return #m == size end
  for i = 1, 3 do
    for j = 1, 3 do
      if not rawequal(m[i][j], i == j and m[1][1] or 0) then return false end
    end
  end
  return true
end

---@param a any
---@param b any a matrix, or a vector if `takes_vector` is set
---@param takes_vector boolean?
---@return integer size
local function common_size(a, b, takes_vector)
  if not (is_matrix(a) and (takes_vector or is_matrix(b))) then
    core.fail "this needs two matrices; for a number, write number * mpm.identity"
  end
  local size = math.min(#a, #b)
  if not (matrix.fits(a, size) and (#b == size or not takes_vector and matrix.fits(b, size))) then
    core.fail(("this needs equal sizes, but has %d rows and %d"):format(#a, #b))
  end
  return size
end

function metatable.__add(a, b)
  return build(common_size(a, b), function(i, j) return a[i][j] + b[i][j] end)
end

function metatable.__sub(a, b)
  return build(common_size(a, b), function(i, j) return a[i][j] - b[i][j] end)
end

function metatable.__mul(a, b)
  if type(a) == "number" then return b * a end
  if type(b) == "number" then
    return build(#a, function(i, j) return a[i][j] * b end)
  end
  if vector.is_vector(b) then
    local size, product = common_size(a, b, true), {}
    for i = 1, size do
      local row = a[i]
      product[i] = row[1] * b[1] + row[2] * b[2] + (size == 3 and row[3] * b[3] or 0)
    end
    return setmetatable(product, VECTOR)
  end
  local size = common_size(a, b)
  return build(size, function(i, j)
    local row = a[i]
    return row[1] * b[1][j] + row[2] * b[2][j] + (size == 3 and row[3] * b[3][j] or 0)
  end)
end

function metatable.__div(a, b)
  if type(b) ~= "number" then core.fail "only a number can divide a matrix: use :inverse()" end
  return a * (1 / b)
end

function metatable.__unm(m) return m * -1 end

function metatable.__eq(a, b)
  return is_matrix(a) and is_matrix(b) and a[1] == b[1] and a[2] == b[2] and a[3] == b[3]
end

function metatable.__tostring(m)
  return ("{ %s, %s%s }"):format(m[1], m[2], m[3] and ", " .. tostring(m[3]) or "")
end

---@return mpmrt.Matrix
function Matrix:transpose()
  return build(#self, function(i, j) return self[j][i] end)
end

---@return number[] entries row by row
function Matrix:list()
  local entries = {}
  for n = 0, #self * #self - 1 do
    entries[n + 1] = self[n // #self + 1][n % #self + 1]
  end
  return entries
end

---@return number
function Matrix:trace() return self[1][1] + self[2][2] + (#self == 3 and self[3][3] or 0) end

---@param other mpmrt.Matrix
---@return number sum of the products of matching entries
function Matrix:dot(other)
  local size, sum = common_size(self, other), 0
  for i = 1, size do
    for j = 1, size do
      sum = sum + self[i][j] * other[i][j]
    end
  end
  return sum
end

---@param m mpmrt.Matrix
---@param i integer
---@param j integer
---@return number
local function cofactor(m, i, j)
  if #m == 2 then return (i == j and 1 or -1) * m[3 - i][3 - j] end
  local p, q, r, s = m[i % 3 + 1], m[(i + 1) % 3 + 1], j % 3 + 1, (j + 1) % 3 + 1
  return p[r] * q[s] - p[s] * q[r]
end

---@return number
function Matrix:determinant()
  local sum = 0
  for j = 1, #self do
    sum = sum + self[1][j] * cofactor(self, 1, j)
  end
  return sum
end

---@return mpmrt.Matrix inverse which is not finite if there is none
function Matrix:inverse()
  return build(#self, function(i, j) return cofactor(self, j, i) end) / self:determinant()
end

---@param angle number rad
---@return mpmrt.Matrix
local function rotation(angle)
  local cosine, sine = math.cos(angle), math.sin(angle)
  return matrix.new { cosine, -sine, sine, cosine }
end

-- A 2x2 matrix is the sum of a scaled rotation and a scaled reflection (Blinn 1996).
local function svd_of_2(m)
  local e, f = (m[1][1] + m[2][2]) / 2, (m[1][1] - m[2][2]) / 2
  local g, h = (m[2][1] + m[1][2]) / 2, (m[2][1] - m[1][2]) / 2
  local q, r = math.sqrt(e * e + h * h), math.sqrt(f * f + g * g)
  local mirror, turn = math.atan(g, f), math.atan(h, e)
  return rotation((mirror + turn) / 2), vector.new { q + r, q - r }, rotation((mirror - turn) / 2)
end

---Turns pairs of columns until all are at right angles (Hestenes 1958). The tracer has the GPU's
---own routine stand in for this one.
---@param m mpmrt.Matrix
---@return mpmrt.Matrix U
---@return mpmrt.Vector values
---@return mpmrt.Matrix V
function matrix.svd_of_3(m)
  local columns, axes = m:transpose(), matrix.new { 1, 1, 1 }
  for turn = 0, 35 do
    local i, j = turn % 3 == 2 and 2 or 1, turn % 3 == 0 and 2 or 3
    local a, b = columns[i], columns[j]
    local angle = math.atan(2 * a:dot(b), a:dot(a) - b:dot(b)) / 2 -- the longer comes first
    local cosine, sine = math.cos(angle), math.sin(angle)
    for _, rows in ipairs { columns, axes } do
      rows[i], rows[j] = cosine * rows[i] + sine * rows[j], cosine * rows[j] - sine * rows[i]
    end
  end
  local first, second = columns[1]:length(), columns[2]:length()
  local u = first > 0 and columns[1] / first or vector.new { 1, 0, 0 }
  ---@type any
  local v = second > 1e-14 * first and columns[2]
    or u:cross(math.abs(u.z) < 0.9 and { 0, 0, 1 } or { 1, 0, 0 })
  v = v / v:length()
  local w = u:cross(v) --[[@as mpmrt.Vector]]
  local values = vector.new { first, second, w:dot(columns[3]) }
  return matrix.new({ u, v, w }):transpose(), values, axes:transpose()
end

---The matrix is U * mpm.matrix(values) * V:transpose(). U and V are rotations, and the values fall
---in size; the last is negative if the determinant is.
---@return mpmrt.Matrix U
---@return mpmrt.Vector values
---@return mpmrt.Matrix V
function Matrix:svd() return (#self == 2 and svd_of_2 or matrix.svd_of_3)(self) end

---@param contents table
---@return table proxy that refuses assignments
local function constant(contents)
  local events = {}
  for event, handler in pairs(getmetatable(contents)) do
    events[event] = handler
  end
  local size = #contents
  events.__index, events.__len = contents, function() return size end
  events.__newindex = function()
    core.fail "mpm.identity cannot be changed: copy it with mpm.matrix"
  end
  return setmetatable({}, events)
end

local identity = matrix.new { 1, 1, 1 }
for i, row in ipairs(identity) do
  identity[i] = constant(row)
end
matrix.identity = constant(identity) --[[@as mpmrt.Matrix]]

return matrix
