local mpm = require "mpmrt"
require "mpmrt.spec"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local SOLID = { model = "elastic", youngs_modulus = 1e6, poisson_ratio = 0.2 }

local function velocity_of(sim, body)
  local totals = sim:totals { body = body }
  return totals.momentum / totals.mass
end

--- With a friction of 0.5 and a gravity of (6, -8). In 3D it is a slab between roller walls.
local function block_on_floor(dimension, vx, vy)
  local function at(x, y, z) return { x, y, dimension == 3 and z or nil } end
  local roller = dimension == 3 and "roller" or nil
  local sim = mpm.simulation {
    domain = { min = at(0, 0, 0), max = at(0.32, 0.2, 0.04) },
    dx = 0.02,
    gravity = at(6, -8, 0),
    walls = { ymin = "sticky", zmin = roller, zmax = roller },
  }
  local solid = sim:material(SOLID)
  sim:add { shape = mpm.box { min = at(0, 0, 0), max = at(0.32, 0.04, 0.04) }, material = solid }
  local block = sim:add {
    shape = mpm.box { min = at(0.06, 0.04, 0), max = at(0.2, 0.1, 0.04) },
    material = solid,
    velocity = at(vx, vy, 0),
    separate = true,
    friction = 0.5,
  }
  return sim, block
end

describe("separate bodies", function()
  it("bounce apart", function()
    for dimension = 2, 3 do
      local sim <close> = scenes.tank(dimension, { gravity = scenes.at(dimension, 0) })
      local solid, balls = sim:material(SOLID), {}
      for i, side in ipairs { -1, 1 } do
        balls[i] = sim:add {
          shape = mpm.sphere {
            center = scenes.at(dimension, 0.5 + 0.2 * side, 0.5, 0.5),
            radius = 0.17,
          },
          material = solid,
          velocity = scenes.at(dimension, -side, 0, 0),
          separate = true,
        }
      end
      sim:advance(0.15)
      local speed = velocity_of(sim, balls[2]).x
      assert.near(-speed, velocity_of(sim, balls[1]).x, 1e-5)
      assert.is_true(speed > 0.5 and speed < 1)
    end
  end)

  it("touch before they push, also four at one node", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 32, gravity = { 0, 0 } })
    local solid, bodies = sim:material(SOLID), {}
    for i, corner in ipairs { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } } do
      local away = mpm.vector(corner)
      local shape = scenes.cube(2, -0.0625, 0.0625):translate(0.125 * away + { 0.5, 0.5 })
      bodies[i] = sim:add { shape = shape, material = solid, velocity = -away, separate = true }
    end
    sim:advance(0.045) -- they are then about a cell apart
    assert.vector_near({ -1, -1 }, velocity_of(sim, bodies[1]), 0.01)
    sim:advance(0.06)
    local after = velocity_of(sim, bodies[1])
    assert.is_true(after.x > 0.5 and after.y > 0.5)
    assert.vector_near({ 0, 0 }, sim:totals().momentum, 1e-3)
  end)

  it("slide on each other by Coulomb's law", function()
    for _, friction in ipairs { 0, 0.3 } do
      local sim <close> =
        scenes.tank(2, { dx = 1 / 32, walls = { ymin = "sticky" }, gravity = { 5, -10 } })
      local solid = sim:material(SOLID)
      sim:add { shape = mpm.box { min = { 0.0625, 0 }, max = { 0.75, 0.0625 } }, material = solid }
      local block = sim:add {
        shape = mpm.box { min = { 0.125, 0.0625 }, max = { 0.375, 0.125 } },
        material = solid,
        separate = true,
        friction = friction,
      }
      sim:advance(0.3)
      local expected = (5 - 10 * friction) * 0.3
      assert.near(expected, velocity_of(sim, block).x, 0.1 * expected)
      assert.near(0.09375, sim:totals({ body = block }).center_of_mass.y, 0.5 / 32)
    end
  end)

  -- Whatever the normal force does, v.x + friction v.y gains g.x + friction g.y.
  it("do not plough with a corner", function()
    for dimension = 2, 3 do
      local sim <close>, block = block_on_floor(dimension, 0.3, 0)
      sim:advance(0.1)
      local v = velocity_of(sim, block)
      assert.near(1, (v.x - 0.3 + 0.5 * v.y) / ((6 - 0.5 * 8) * 0.1), 0.03)
    end
  end)

  it("meet in plane strain between roller walls", function()
    local function time_to_stop(dimension)
      local sim <close>, block = block_on_floor(dimension, 0, -0.3)
      while velocity_of(sim, block).y < 0 and sim.time < 0.1 do
        sim:step(1)
      end
      return sim.time
    end
    assert.near(1, time_to_stop(3) / time_to_stop(2), 0.07)
  end)

  it("alone have a friction", function()
    local sim <close>, water = scenes.puddle()
    refuses(
      "friction goes with separate = true",
      function() sim:add { shape = scenes.cube(2, 0, 0.25), material = water, friction = 0.5 } end
    )
  end)
end)
