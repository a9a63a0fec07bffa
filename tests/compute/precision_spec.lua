-- The arithmetic that stands in for doubles in shaders, against Lua's own doubles.
local mpm = require "mpmrt"

local COUNT = 6000

local function source_of(path, seen)
  if seen[path] then return "" end
  seen[path] = true
  local file <close> = assert(io.open("shaders/" .. path))
  return (file:read("a"):gsub('#include "(.-)"', function(other) return source_of(other, seen) end))
end

-- Evaluates a GLSL expression of the Binary64 numbers a and b, for each pair of numbers.
local function evaluate(expression, cases)
  local words = {}
  for i, case in ipairs(cases) do
    words[i] = { string.unpack("<i4i4i4i4", string.pack("<dd", case[1], case[2])) }
    words[i][5] = nil
  end
  local rows <close> = mpm.buffer("ivec4", words)
  mpm.kernel(source_of("numerics/folding.glsl", {}) .. [[
    layout(std430) buffer rows { ivec4 row[]; };
    void main() {
      uint i = mpm_index();
      if (i >= mpm_count) return;
      Binary64 a = uvec2(row[i].xy), b = uvec2(row[i].zw);
      row[i].xy = ivec2(]] .. expression .. [[);
    }]]):dispatch(#rows, { rows = rows })
  local read, results = rows:read(), {}
  for i = 1, #cases do
    local low, high = read:get(i)
    results[i] = string.unpack("<d", string.pack("<i4i4", low, high))
  end
  return results
end

local function assert_same_bits(expression, cases, reference)
  for i, found in ipairs(evaluate(expression, cases)) do
    local a, b = table.unpack(cases[i])
    local expected = reference(a, b)
    local function text(x) return x ~= x and "nan" or ("%a"):format(x) end
    assert.equal(text(expected), text(found), ("a = %a, b = %a"):format(a, b))
  end
end

-- Half of the numbers have few digits, which makes ties.
local function random_number(least, most)
  local digits = math.random(2) == 1 and 52 or math.random(0, 30)
  local fraction = 1 + math.random(0, (1 << digits) - 1) / (1 << digits)
  return (2 * math.random(0, 1) - 1) * fraction * 2.0 ^ math.random(least, most)
end

local function random_cases(least, most)
  local cases = {}
  for i = 1, COUNT do
    local a = random_number(least, most)
    local near = i % 3 == 0 and -a * (1 + random_number(-55, -1)) or a * random_number(-60, 0) / 2
    cases[i] = { a, i % 5 == 0 and random_number(least, most) or near }
  end
  return cases
end

local function special_cases()
  local cases, huge = {}, 0x1.fffffffffffffp1023
  local values = { 0.0, -0.0, 1.0, -1.0, 0x1p-1074, -0x1p-1022, huge, -huge, 1 / 0, -1 / 0, 0 / 0 }
  for _, a in ipairs(values) do
    for _, b in ipairs(values) do
      cases[#cases + 1] = { a, b }
    end
  end
  return cases
end

local function as_float(x) return (string.unpack("f", string.pack("f", x))) end

describe("doubles in integers", function()
  before_each(function() math.randomseed(26) end)

  it("add to the bit, through ties, cancellation, overflow and subnormal numbers", function()
    local cases = special_cases()
    for _, range in ipairs { { -40, 40 }, { -1074, -1000 }, { 1020, 1023 } } do
      table.move(random_cases(range[1], range[2]), 1, COUNT, #cases + 1, cases)
    end
    assert_same_bits("plus64(a, b)", cases, function(a, b) return a + b end)
  end)

  it("multiply to the bit", function()
    local cases = random_cases(-600, 600)
    cases[1], cases[2] = { 0.0, -3.0 }, { 0.1, 5.0 }
    assert_same_bits("times64(a, b)", cases, function(a, b) return a * b end)
  end)

  it("give the lesser and the greater, or NaN", function()
    local cases = random_cases(-1074, 1020)
    for _, case in ipairs(special_cases()) do
      cases[#cases + 1] = (case[1] ~= 0 or case[2] ~= 0) and case or nil
    end
    for folding, choose in pairs { FOLD_LEAST = math.min, FOLD_GREATEST = math.max } do
      local function reference(a, b) return (a ~= a or b ~= b) and 0 / 0 or choose(a, b) end
      assert_same_bits(("folded(%s, a, b)"):format(folding), cases, reference)
    end
  end)

  it("round to floats and to integers", function()
    local cases = random_cases(-20, 30)
    assert_same_bits("binary64_of(pair_of64(a).high)", cases, as_float)
    assert_same_bits("binary64_of(wide_of64(a, 10), -10)", cases, function(a)
      local units = math.floor(math.abs(a) * 1024 + 0.5)
      return (a < 0 and -units or units) / 1024
    end)
  end)
end)

describe("pairs of floats", function()
  before_each(function() math.randomseed(26) end)

  it("multiply two floats exactly", function()
    local product = "binary64_of(exact_product(pair_of64(a).high, pair_of64(b).high))"
    local cases = random_cases(-5, 20)
    assert_same_bits(product, cases, function(a, b) return as_float(a) * as_float(b) end)
  end)

  it("keep 45 bits in a sum and in a product", function()
    local cases = random_cases(-5, 20)
    local sums = evaluate("binary64_of(plus(pair_of64(a), pair_of64(b)))", cases)
    local products = evaluate("binary64_of(times(pair_of64(a), pair_of64(b)))", cases)
    for i, case in ipairs(cases) do
      local a, b = table.unpack(case)
      assert.near(a + b, sums[i], 0x1p-45 * (math.abs(a) + math.abs(b)))
      assert.near(a * b, products[i], 0x1p-45 * math.abs(a * b))
    end
  end)
end)
