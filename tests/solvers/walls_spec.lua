local mpm = require "mpmrt"
local scenes = require "support.scenes"

local STIFF = { model = "elastic", youngs_modulus = 4e5, poisson_ratio = 0.2 }

-- A flat block on the floor of a slope that is tilted by gravity. Gives its acceleration.
local function slide(wall, slope)
  local sim <close> =
    scenes.tank(2, { dx = 1 / 32, walls = { ymin = wall }, gravity = { 0, -10 }, damping = 60 })
  sim:add {
    shape = mpm.box { min = { 0.125, 0 }, max = { 0.375, 0.0625 } },
    material = sim:material(STIFF),
  }
  sim:advance(0.1)
  sim.damping, sim.gravity = 0, { 10 * slope, -10 }
  sim:advance(0.1)
  local before = sim:totals()
  sim:advance(0.2)
  return (sim:totals().momentum.x - before.momentum.x) / before.mass / 0.2
end

-- A block that touches the floor and is pulled away from it. Gives how far it rises.
local function lift(wall)
  local sim <close> = scenes.tank(2, { walls = { ymin = wall }, gravity = { 0, 5 } })
  sim:add {
    shape = mpm.box { min = { 0.25, 0 }, max = { 0.5, 0.125 } },
    material = sim:material(STIFF),
  }
  sim:advance(0.3)
  return sim:totals().center_of_mass.y - 0.0625
end

describe("walls", function()
  it("slip and roller have no friction", function()
    assert.near(5, slide("slip", 0.5), 0.01)
    assert.near(5, slide("roller", 0.5), 0.01)
  end)

  it("Coulomb friction takes mu g from a slide, and holds below its angle", function()
    assert.near(10 * (0.5 - 0.3), slide(0.3, 0.5), 0.05)
    assert.near(0, slide(0.6, 0.4), 0.05)
  end)

  it("sticky holds along the wall", function() assert.near(0, slide("sticky", 1), 0.15) end)

  it("slip lets go, and roller and sticky hold on", function()
    assert.near(5 * 0.3 ^ 2 / 2, lift "slip", 0.005)
    assert.near(0, lift "roller", 0.001)
    assert.near(0, lift "sticky", 0.001)
  end)

  it("act where they are, between nodes too", function()
    for _, height in ipairs { 1, 0.985, 0.97, 0.955 } do
      local domain = { min = { 0, 0 }, max = { 1, height } }
      local sim <close> = scenes.tank(2, { domain = domain, gravity = { 0, 10 }, damping = 10 })
      sim:add {
        shape = mpm.box { min = { 0.25, 0.625 }, max = { 0.75, 0.875 } },
        material = sim:material(STIFF),
      }
      sim:advance(0.8)
      assert.near(height - 0.125, sim:totals().center_of_mass.y, 0.3 * sim.dx)
      assert.equal(0, sim:health().clamps)
    end
  end)

  for dimension = 2, 3 do
    it(("stop a body at each face in %dD"):format(dimension), function()
      for face = 0, 2 * dimension - 1 do
        local axis, sign = face // 2 + 1, face % 2 * 2 - 1
        local velocity = scenes.at(dimension, 0)
        velocity[axis] = 2 * sign
        local sim <close> =
          scenes.tank(dimension, { gravity = scenes.at(dimension, 0), dx = 1 / 8 })
        sim:add {
          shape = scenes.cube(dimension, 0.375, 0.625),
          material = sim:material(STIFF),
          velocity = velocity,
        }
        sim:advance(0.3)
        assert.is_true(sign * sim:totals().momentum[axis] < 0)
        assert.equal(0, sim:health().clamps)
      end
    end)
  end

  it("open removes what leaves, counts it, and keeps the order of the rest", function()
    local sim <close> = scenes.tank(2, { walls = { xmax = "open" }, gravity = { 0, 0 } })
    local dust = sim:material { model = "dust" }
    sim:add { shape = scenes.cube(2, 0.75, 0.875), material = dust, velocity = { 1, 0 } }
    sim:add { shape = scenes.cube(2, 0.25, 0.375), material = dust }
    local staying = table.move(sim:read("position"):totable(), 17, 32, 1, {})
    sim:advance(0.5)
    assert.equal(16, sim.count)
    assert.equal(16, sim:health().removed)
    assert.same({ 17, 32 }, { sim:read("id"):get(1), (sim:read("id"):get(16)) })
    assert.same(staying, sim:read("position"):totable())
    sim:add { positions = { { 0.5, 0.8 } }, material = dust }
    assert.equal(33, sim:read("id"):get(17))
  end)
end)
