local mpm = require "mpmrt"
local traced = require "support.traced"

describe("a traced function", function()
  local sim
  setup(function() sim = traced.simulation() end)
  teardown(function() sim:close() end)

  local function it_keeps(name, func, tolerance)
    it("keeps Lua's meaning of " .. name, function() traced.agrees(sim, func, tolerance) end)
  end

  it_keeps("==, ~= and not", function(v)
    local is_equal, is_zero = v.x == v.y, not (v.x ~= 0) -- luacheck: ignore 581
    local rest = v == mpm.vector { 1, -1 } and 8 or v.x == nil and 16 or v.x == "0" and 32 or 0
    return { (is_equal and 1 or 0) + (is_zero == is_equal and 2 or 0), rest }
  end)

  it_keeps("truth, in which 0 is true", function(v)
    local is_number = type(v.x) == "number"
    return { v.x and 1 or 2, (not v.y and 3 or 4) + (is_number and 1 or 0) }
  end)

  it_keeps("a value that may be nil or false", function(v)
    local function first_above(limit)
      for i, value in ipairs(v) do
        if value > limit then return value, i end
      end
    end
    local value, place = first_above(0.25)
    local half = v.x < v.y and v.y / 2
    return { value and value * v[place] or -7, half or 9 }
  end)

  it_keeps(
    "floor division and remainders",
    function(v) return { v.x // 0.75 + 10 * (v.y // -1.5), v.x % -0.75 + 10 * (v.y % 1.5) } end
  )

  it_keeps("whole numbers that a float cannot hold", function(_, id)
    return { (id + 100000001) % 7, (40 - id) // 7 + (40 - id) % 3 }
  end)

  it_keeps("powers", function(v)
    return { v.x ^ 3 + v.y ^ 0 + 2 ^ v.x, v.x ^ math.abs(math.floor(v.y)) + (v.y + 4) ^ -2 }
  end)

  it_keeps("math", function(v)
    local whole, part = math.modf(v.x)
    local angles = math.atan(v.y, v.x) + math.asin(v.x / 3) + 2 * math.acos(v.y / 3)
    angles = angles + math.atan(v.x)
    local rest = math.fmod(v.y, 0.75) + math.ceil(v.y) + math.log(v.x + 3, 2) + math.deg(v.y) / 50
    return { angles + whole + 3 * part, rest + math.max(v.x, v.y, 0.5) * math.min(1, v.x) }
  end, 1e-5)

  it_keeps("a NaN on the side that is not taken", function(v)
    local root = v.x ~= 0 and v.x / v.x * math.sqrt(math.abs(v.x)) or 5
    return { root, mpm.where(v.y, math.log(v.y), 1) + (v.y > 0 and math.sqrt(v.y) or 0) }
  end, 1e-5)

  it_keeps("tables that two variables share", function(v)
    local a, b = { n = 1 }, { n = 2 }
    local picked = v.x > v.y and a or b
    picked.n = picked.n + v.x
    if v.y > 0 then v = 2 * v end
    v.y = v.y + a.n
    return { v.x + 10 * b.n + (picked == a and 100 or 0), v.y }
  end)

  it_keeps("closures, varargs and choices of function", function(v)
    local count, adders = 0, {}
    local function tally(...)
      for i = 1, select("#", ...) do
        if select(i, ...) > 0 then count = count + i end
      end
    end
    for i = 1, 3 do
      adders[i] = function(x) return x + i end
    end
    tally(table.unpack(v))
    return { count, adders[v.x > 0 and 1 or 3]((v.y > 0 and math.abs or math.floor)(v.x)) }
  end)

  it_keeps("loops that break, and goto", function(v)
    local x, turns, sum = math.abs(v.x) + 1, 0, 0
    while turns < 10 and x < 20 do
      x, turns = 2 * x, turns + 1
    end
    for step = 1, 0, -0.25 do
      if step == v.y then goto continue end
      if step < v.x then break end
      sum = sum + step
      ::continue::
    end
    return { x + turns, sum }
  end)

  local Complex = {}
  function Complex.__mul(a, b)
    return setmetatable({ a[1] * b[1] - a[2] * b[2], a[1] * b[2] + a[2] * b[1] }, Complex)
  end
  local WEIGHTS = { near = 2, far = 3 }
  it_keeps("metatables and pairs", function(v)
    local z = setmetatable({ v.x, v.y }, Complex)
    for _, weight in pairs(WEIGHTS) do
      z[1] = z[1] + weight
    end
    return z * z
  end)

  it_keeps("100 independent branches", function(v)
    for i = 1, 100 do
      if v.x > (i - 50) / 8 then
        if v.y < i then v = v + { 0, 0.125 } end
      end
    end
    return v
  end)

  it_keeps("matrices", function(v)
    local m = mpm.matrix { v.x, 1, v.y, -2 } + 7 * mpm.identity
    local U, sizes, V = m:svd()
    local again = U * mpm.matrix(sizes) * V:transpose()
    return (m:inverse() * again) * v + sizes / m:determinant() + { m:trace(), m:dot(m) }
  end, 2e-5)

  it_keeps(
    "a choice between a 2x2 matrix and mpm.identity",
    function(v) return (v.x > 0 and mpm.matrix { 1, 2, 3, 4 } or mpm.identity) * v end
  )

  it_keeps("the SVD of any 3x3 matrix, in 2D too", function(v)
    local m = 1e6 * mpm.matrix { v.x, 1, 2, v.y, -2, 0.5, 3, v.x, 1 }
    local U, sizes, V = m:svd()
    local left = U * mpm.matrix(sizes) * V:transpose() - m
    return { (sizes.x + 2 * sizes.y + 3 * sizes.z) / 1e6, math.sqrt(left:dot(left)) / 1e7 }
  end, 1e-4)
end)
