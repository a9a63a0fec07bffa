local mpm = require "mpmrt"
require "mpmrt.spec"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

describe("a moving wall", function()
  it("glides to its place and pushes the water, which keeps its volume", function()
    local sim <close> = scenes.tank(2, { damping = 10 })
    sim:add {
      shape = mpm.box { min = { 0, 0 }, max = { 1, 0.1875 } },
      material = sim:material { "water", bulk_modulus = 1e6 },
    }
    sim.walls.max = { 0.53, 1 }
    sim:advance(0.02)
    assert.is_true(sim:read("position"):max() > 0.9)
    sim:advance(1.2)
    assert.near(0.53 - 1 / 64, sim:read("position"):max(), 1 / 64)
    assert.near(0.1875 / 0.53, 2 * sim:totals().center_of_mass.y, 0.03 * 0.35)
    assert.vector_near({ 0.53, 1 }, sim.walls.max, 0)
    assert.vector_near({ 0, 0 }, sim:ledger().residual.momentum, 0.02)
  end)

  it("follows a script that moves it in every frame, at that speed", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, walls = "sticky" })
    sim:add {
      shape = mpm.box { min = { 0, 0.4 }, max = { 0.125, 0.6 } },
      material = sim:material { model = "elastic", youngs_modulus = 4e6 },
    }
    for frame = 1, 15 do
      sim:advance(0.02)
      sim.walls.min = { 0.5 * 0.02 * frame, 0 }
    end
    sim:advance(0.01)
    assert.near(0.0625 + 0.5 * 0.29, sim:totals().center_of_mass.x, 0.002)
  end)

  it("goes back to where a snapshot has it, on its way or not yet moved", function()
    local sim <close> = scenes.tank(2)
    local block = mpm.box { min = { 0.7, 0 }, max = { 1, 0.2 } }
    sim:add { shape = block, material = sim:material "jelly" }
    local function run_on()
      sim:advance(0.05)
      return { sim:hash(), sim:read("position"):max(), sim.walls.max.x }
    end
    local unmoved = sim:snapshot()
    local left_alone = run_on()
    sim.walls.max = { 0.8, 1 }
    sim:advance(0.02)
    local on_its_way = sim:snapshot()
    local pushed = run_on()
    assert.is_true(pushed[2] < left_alone[2] - 0.05)

    sim.walls.max = { 0.9, 1 }
    sim:advance(0.02)
    local cases = { { on_its_way, pushed }, { unmoved, left_alone }, { on_its_way, pushed } }
    for _, case in ipairs(cases) do
      sim:restore(case[1])
      assert.same(case[2], run_on())
    end
  end)

  it("stays in the domain, and must be solid", function()
    local sim <close> = scenes.tank(2, { walls = { ymax = "open" } })
    refuses("walls.xmax cannot go to 1.5 m", function() sim.walls.max = { 1.5, 1 } end)
    refuses("walls.ymax is open, so it cannot move", function() sim.walls.max = { 1, 0.5 } end)
    refuses("must stay dx = 0.0625 m apart", function() sim.walls.min = { 0.99, 0 } end)
    refuses("read-only copy", function() sim.walls.min.x = 0.5 end)
    refuses("walls.xmin cannot be assigned", function() sim.walls.xmin = "open" end)
    assert.vector_near({ 0, 0 }, sim.walls.min, 0)
  end)
end)

describe("a periodic wall", function()
  it("changes nothing in a body that crosses it", function()
    for dimension = 2, 3 do
      local function fly(velocity)
        local sim <close> = scenes.tank(
          dimension,
          { walls = "periodic", gravity = scenes.at(dimension, 0), dt = 1e-3 }
        )
        sim:add {
          shape = scenes.cube(dimension, 0.0625, 0.1875),
          material = sim:material "jelly",
          velocity = function(x) return velocity + 3 * (x - scenes.at(dimension, 0.125)) end,
        }
        sim:advance(0.125)
        local positions = sim:read("position"):totable()
        for _, position in ipairs(positions) do
          for axis = 1, dimension do
            assert.is_true(position[axis] >= 0 and position[axis] <= 1)
            position[axis] = (position[axis] - 0.125 * velocity[axis]) % 1
          end
        end
        return positions
      end
      local within = scenes.at(dimension, 2, 1, 1.5)
      local mirrored = fly(within)
      for _, position in ipairs(mirrored) do
        for axis = 1, dimension do
          position[axis] = 0.25 - position[axis]
        end
      end
      local crossed = fly(-within)
      for i = 1, #crossed do
        assert.vector_near(mirrored[#crossed + 1 - i], crossed[i], 1e-5)
      end
    end
  end)

  it("wraps colliders too", function()
    local function speed_after(wall_at, block_at)
      local sim <close> =
        scenes.tank(2, { walls = { xmin = "periodic", xmax = "periodic" }, gravity = { 0, 0 } })
      local shape = mpm.box { min = { wall_at, 0.25 }, max = { wall_at + 0.25, 0.75 } }
      local wall = sim:collider { shape = shape, density = 2000, velocity = { -1, 0 } }
      local block = scenes.cube(2, 0, 0.25):translate { block_at, 0.375 }
      sim:add { shape = block, material = sim:material "jelly" }
      sim:advance(0.3)
      return wall.velocity.x
    end
    local within = speed_after(0.5, 0.125)
    assert.is_true(within > -0.9)
    assert.near(within, speed_after(0, 0.625), 1e-3)
  end)

  it("gives Poiseuille's profile in a channel", function()
    local sim <close> = mpm.simulation {
      domain = { min = { 0, 0 }, max = { 0.5, 0.75 } },
      dx = 1 / 16,
      walls = { "sticky", xmin = "periodic", xmax = "periodic" },
      gravity = { 1, 0 },
    }
    sim:add {
      shape = scenes.cube(2, 0, 1),
      material = sim:material { model = "fluid", viscosity = 300, bulk_modulus = 1e4 },
    }
    sim:advance(1.2)
    local totals, mean = sim:totals(), 0.75 ^ 2 / (12 * 0.3)
    assert.near(mean, totals.momentum.x / totals.mass, 0.03 * mean)
  end)

  it("needs its opposite, and a whole number of blocks", function()
    refuses(
      "walls.xmin is periodic, so walls.xmax must be too",
      function() scenes.tank(2, { walls = { xmin = "periodic" } }) end
    )
    refuses(
      "the nearest dx that fits is 0.0416666667 m",
      function() scenes.tank(2, { walls = "periodic", dx = 0.045 }) end
    )
    scenes.tank(2, { walls = "periodic", dx = 0.0416666667 }):close()
  end)
end)
