require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

describe("assert.vector_near", function()
  it("bounds the distance", function()
    assert.vector_near({ 0, 0 }, mpm.vector { 3, 4 }, 5)
    assert.not_vector_near({ 0, 0 }, { 3, 4 }, 4.99)
    refuses(
      "drift\nexpected { 0, 0 }, got { 3, 4 }: 5 apart, with a tolerance of 4.9",
      function() assert.vector_near({ 0, 0 }, { 3, 4 }, 4.9, "drift") end
    )
    refuses("expected a difference", function() assert.not_vector_near({ 0, 0 }, { 0, 1 }, 1) end)
  end)

  it(
    "takes a read-only vector",
    function() assert.vector_near({ 0, -9.81 }, scenes.tank(2).gravity, 1e-6) end
  )

  it("fails on NaN and on misuse, negated or not", function()
    for _, name in ipairs { "vector_near", "not_vector_near" } do
      refuses("NaN never passes", function() assert[name]({ 0, 0 }, { 0, 0 / 0 }, 1) end)
      refuses("the tolerance must be", function() assert[name]({ 0, 0 }, { 0, 0 }) end)
      refuses("the vector must be", function() assert[name]({ 0, 0 }, nil, 1) end)
    end
    refuses("lengths differ", function() assert.vector_near({ 0, 0 }, { 0, 0, 0 }, 1) end)
  end)
end)

describe("assert.array_near", function()
  local array = mpm.array("vec2", { { 1, 2 }, { 3, 4 }, { 5, 6 } })

  it("compares arrays and lists, row by row", function()
    assert.array_near({ { 1, 2 }, { 3, 4.5 }, { 5, 6 } }, array, 0.5)
    assert.array_near(mpm.array("float", { 1, 2 }), { 1, 2 }, 0)
    assert.not_array_near({ 1, 2 }, { 1, 3 }, 0.5)
  end)

  it("names the worst row", function()
    refuses(
      "2 of 3 rows differ; the worst is row 2: expected { 3, 7 }, got { 3.0, 4.0 }: 3 apart",
      function() assert.array_near({ { 1, 2 }, { 3, 7 }, { 5, 7 } }, array, 0.5) end
    )
    refuses("expected 1, got nan", function() assert.array_near({ 1, 2 }, { 0 / 0, 9 }, 1) end)
    refuses("expected 1 rows, got 3", function() assert.array_near({ { 1, 2 } }, array, 1) end)
    refuses("must be an array", function() assert.array_near(array, scenes.tank(2), 1) end)
  end)
end)

describe("assert.conserves", function()
  local sim, fall
  before_each(function()
    sim = scenes.puddle()
    fall = function() sim:advance(0.1) end
  end)

  it("holds for the momentum of a puddle only without gravity", function()
    -- 62.5 kg gain 0.981 m/s.
    refuses("61.3 apart", function() assert.conserves(sim, { mass = 0, momentum = 1 }, fall) end)
    sim.gravity = { 0, 0 }
    assert.conserves(sim, { mass = 0, momentum = 1e-2 }, fall)
    assert.near(0.2, sim.time, 1e-12)
  end)

  it("refuses an unknown total before it acts", function()
    refuses("did you mean 'momentum'", function() assert.conserves(sim, { momentun = 1 }, fall) end)
    refuses("the tolerances must be named", function() assert.conserves(sim, { "mass" }, fall) end)
    refuses("must be a function", function() assert.conserves(sim, { mass = 0 }) end)
    assert.equal(0, sim.time)
  end)

  it("passes on an error in the action", function()
    local function backwards() sim:advance(-1) end
    refuses("time to advance", function() assert.conserves(sim, { mass = 0 }, backwards) end)
  end)
end)
