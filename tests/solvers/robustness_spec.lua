local mpm = require "mpmrt"
local scenes = require "support.scenes"

local function assert_all_there(sim, count)
  local ids = sim:read "id"
  assert.equal(count, #ids)
  for i = 1, count do
    assert.equal(i, ids:get(i))
  end
end

describe("no particle is lost", function()
  for dimension = 2, 3 do
    it(("when a jet crosses many blocks in %dD"):format(dimension), function()
      local domain = { min = scenes.at(dimension, 0), max = scenes.at(dimension, 16, 1, 1) }
      local sim <close> =
        scenes.tank(dimension, { domain = domain, gravity = scenes.at(dimension, 0) })
      local body = sim:add {
        shape = scenes.cube(dimension, 0.375, 0.625),
        material = sim:material { "water", bulk_modulus = 1e4 },
        velocity = scenes.at(dimension, 50, 0, 0),
      }
      sim:advance(0.3)
      assert_all_there(sim, body.count)
      assert.near(15.5, sim:totals().center_of_mass.x, 1e-3)
    end)

    it(("when everything piles into one corner in %dD"):format(dimension), function()
      local gravity = scenes.at(dimension, -50)
      local sim <close> =
        scenes.tank(dimension, { gravity = gravity, dx = dimension == 2 and 1 / 32 or 1 / 8 })
      local body = sim:add {
        shape = scenes.cube(dimension, 0, 0.75),
        material = sim:material { model = "dust" },
      }
      local mass = sim:totals().mass
      sim:advance(0.25)
      assert_all_there(sim, body.count)
      assert.equal(mass, sim:totals().mass)
      assert.is_true(sim:totals().center_of_mass:length() < 2 * sim.dx)
    end)
  end

  it("when a cloud spreads, and the pool grows with it", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 512, gravity = { 0, 0 } })
    local body = sim:add {
      shape = mpm.sphere { center = { 0.5, 0.5 }, radius = 0.02 },
      material = sim:material { model = "dust" },
      velocity = function(x) return (x - { 0.5, 0.5 }) * 100 end,
    }
    sim:step()
    local small = sim:memory().grid_nodes
    sim:advance(0.1)
    assert_all_there(sim, body.count)
    assert.is_true(sim:memory().grid_nodes > 4 * small)
  end)
end)

describe("an elastic body", function()
  it("bounces back from an impact that would flatten the plain model", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, dx = 1 / 32 })
    local block = mpm.box { min = { 0.375, 0.05 }, max = { 0.625, 0.3 } }
    sim:add { shape = block, material = sim:material "jelly", velocity = { 0, -10 } }
    sim:advance(0.12)
    assert.is_true(sim:totals().momentum.y > 0)
    assert.is_true(sim:read("volume_ratio"):mean() > 0.6)
  end)
end)

describe("the time step", function()
  it("follows the stiffness and the speed", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local solid = sim:material { model = "elastic", youngs_modulus = 1e5, poisson_ratio = 0 }
    sim:add { shape = scenes.cube(2, 0.25, 0.5), material = solid, velocity = { 3, 4 } }
    assert.near(0.4 * sim.dx / (10 + 5), sim.dt, 1e-8)
    solid.youngs_modulus = 4e5
    assert.near(0.4 * sim.dx / (20 + 5), sim.dt, 1e-8)
  end)

  it("is stable for a very viscous liquid", function()
    local sim <close> = scenes.tank(2)
    sim:add {
      shape = scenes.cube(2, 0, 0.25),
      material = sim:material { "honey", viscosity = 1e4 },
    }
    sim:step(300)
    assert.is_true(sim:totals().kinetic_energy < -sim.gravity.y * sim:totals().mass * 1e-3)
  end)

  it("lands exactly on the time that is asked for", function()
    for _, dt in ipairs { false, 1e-4 } do
      local sim <close> = scenes.puddle { dt = dt or nil }
      sim:advance(0.01234)
      assert.equal(0.01234, sim.time)
    end
  end)

  it("is refused, if fixed and unstable, with one that works", function()
    local sim <close> = scenes.puddle { dt = 0.01 }
    local before = sim:hash()
    local _, message = pcall(sim.step, sim)
    assert.equal(before, sim:hash())
    local stable <close> =
      scenes.puddle { dt = tonumber(message:match "largest stable dt is (%S+) s") }
    stable:advance(0.5)
    assert.equal(0.5, stable.time)
  end)

  it("is shortened by a retry when an impact stiffens a liquid", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local soft = sim:material { model = "fluid", bulk_modulus = 1e3, gamma = 20 }
    sim:add { shape = scenes.cube(2, 0.25, 0.75), material = soft, velocity = { 10, 0 } }
    local energy = sim:totals().kinetic_energy
    sim:advance(0.1)
    assert.is_true(sim:health().retries > 0)
    assert.is_true(sim:totals().kinetic_energy < energy)
  end)

  it("ends in an error that keeps the last good state", function()
    local function accelerating()
      local domain = { min = { 0, 0 }, max = { 1, 64 } }
      local sim = scenes.tank(2, { domain = domain, dt = 2e-3, gravity = { 0, 100 } })
      sim:add { shape = scenes.cube(2, 0.25, 0.5), material = sim:material { model = "dust" } }
      return sim
    end
    local sim <close> = accelerating()
    local twin <close> = accelerating()
    assert.error_matches(function() sim:step(1000) end, "at t = [%d.]+ s")
    assert.is_true(sim.steps > 50)
    twin:step(sim.steps)
    assert.equal(twin:hash(), sim:hash())
  end)

  it("names a particle whose stress is not a number", function()
    local sim <close> = scenes.tank(2)
    sim:add { positions = { { 0.2, 0.2 }, { 0.7, 0.7 } }, material = sim:material "rubber" }
    sim:write("deformation", { { 1, 0, 0, 1 }, { -1, 0, 0, 1 } })
    assert.error_matches(function() sim:step() end, "particle 2 .* NaN")
    assert.equal(0, sim.steps)
  end)
end)
