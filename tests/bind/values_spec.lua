local mpm = require "mpmrt"
local scenes = require "support.scenes"

describe("an array", function()
  it("gets, sets and reduces by component", function()
    local array = mpm.array("vec2", { { 1, -2 }, { 3, 8 } })
    array:set(1, 5, -4)
    assert.equal(2, #array)
    assert.same({ 5, -4 }, { array:get(1) })
    assert.same(
      { { 3, -4 }, { 5, 8 }, { 4, 2 } },
      { { array:min() }, { array:max() }, { array:mean() } }
    )
    assert.same({ { 5, -4 }, { 3, 8 } }, array:totable())
    assert.equal(string.pack("ffff", 5, -4, 3, 8), array:bytes())
  end)

  it("starts as zeros, and keeps integers whole", function()
    assert.same({ 0, 0, 0 }, mpm.array("double", 3):totable())
    assert.equal("integer", math.type(mpm.array("uint", { 4e9 }):get(1)))
  end)

  it("refuses what it cannot hold", function()
    local array = mpm.array("ivec2", 2)
    assert.error_matches(function() array:get(3) end, "rows 1 to 2")
    assert.error_matches(function() array:set(1, 1) end, "takes 2 numbers")
    assert.error_matches(function() array:set(1, 1, 0.5) end, "cannot hold 0.5")
    assert.error_matches(function() return array[1] end, ":get")
    assert.error_matches(function() mpm.array("flaot", 1) end, "did you mean 'float'")
    assert.error_matches(function() mpm.array("float", -1) end, "at least 0")
    assert.error_matches(function() mpm.array("float", 1 << 60) end, "out of memory")
    assert.same({ 0, 0 }, { array:get(1) })
  end)
end)

describe("a vector", function()
  it("has names and arithmetic, with lists too", function()
    local v = mpm.vector { 1, 2, 2 }
    assert.same({ 1, 2, 2, 3 }, { v.x, v.y, v.z, v:length() })
    assert.same({ 1, 4, 3 }, 2 * v - { 1, 0, 1 })
    assert.same({ -0.5, -1, -1 }, -v / 2)
    assert.same({ 0, 2, -2 }, v:cross { 1, 0, 0 })
    assert.error_matches(function() return v + { 1, 2 } end, "same number of components")
  end)

  it("that is read from a field can be computed with and assigned", function()
    local sim <close> = scenes.tank(2)
    local before = sim.gravity
    sim.gravity = sim.gravity * 2 + { 1, 0 }
    assert.same({ 1, -19.62 }, sim.gravity)
    assert.same({ 0, -9.81 }, before)
    sim.gravity = before
    assert.equal("{ 0.0, -9.81 }", tostring(sim.gravity))
  end)
end)

describe("an object", function()
  it("keeps its simulation alive", function()
    local _, water = scenes.puddle()
    _ = nil
    collectgarbage()
    assert.equal(1000, water.density)
  end)

  it("has its settings as fields", function()
    local sim <close> = mpm.simulation {
      domain = { min = { 0, 0 }, max = { 4, 1 } },
      walls = { "sticky", ymax = 0.5 },
    }
    assert.equal(4 / 64, sim.dx)
    assert.same({ xmin = "sticky", xmax = "sticky", ymin = "sticky", ymax = 0.5 }, sim.walls)
    assert.same(
      { min = { 1, 1 }, max = { 3, 3 } },
      mpm.sphere({ center = { 2, 2 }, radius = 1 }):bounds()
    )
  end)
end)
