local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"
require "mpmrt.spec"

local MU_0 = 4e-7 * math.pi

local function space(settings)
  settings = settings or {}
  settings.gravity, settings.dx = { 0, 0 }, settings.dx or 1 / 64
  return scenes.tank(2, settings)
end

local function disc(x, radius) return mpm.sphere { center = { x, 0.5 }, radius = radius } end

local function add(sim, shape, values)
  values.model = "elastic"
  local material = sim:material(values)
  sim:add { shape = shape, material = material }
  return material
end

describe("the magnetic field", function()
  it("is 2 H0 / (2 + chi) in a cylinder, and a dipole's far outside", function()
    local sim <close> = space { magnetic_field = { 1000, 0 } }
    add(sim, disc(0.5, 0.25), { susceptibility = 2 })
    local before = sim:hash()
    local found = sim:magnetic_field_at { { 0.5, 0.5 }, { 0.6, 0.55 }, { 1.5, 0.5 } }
    assert.vector_near({ 500, 0 }, { found:get(1) }, 10)
    assert.vector_near({ 500, 0 }, { found:get(2) }, 10)
    local induced = 500 * 0.25 ^ 2
    assert.vector_near({ 1000 + induced, 0 }, { found:get(3) }, 0.05 * induced)
    assert.equal(before, sim:hash())
  end)

  it("is H0 - M / 2 in a cylinder that saturates, with Langevin's M", function()
    local sim <close> = space { magnetic_field = { 0, 1000 } }
    add(sim, disc(0.5, 0.25), { susceptibility = 5, saturation = 500 })
    local _, inside = sim:magnetic_field_at({ { 0.5, 0.5 } }):get(1)
    assert.near(1000 - 250 * (1 - 500 / (15 * inside)), inside, 10)
  end)

  it("is a dipole's around a magnet, which turns with it", function()
    local sim <close> = space()
    local magnet = sim:magnet { shape = disc(0.5, 0.1), magnetisation = { 800, 0 } }
    assert.vector_near({ 100, 0 }, { sim:magnetic_field_at({ { 0.7, 0.5 } }):get(1) }, 1)
    magnet.rotation = 90
    assert.vector_near({ 0, -100 }, { sim:magnetic_field_at({ { 0.7, 0.5 } }):get(1) }, 1)
    magnet:remove()
    assert.equal(0, (sim:magnetic_field_at({ { 0.7, 0.5 } }):get(1)))
  end)
end)

describe("a magnet", function()
  local MOMENT = 1e5 * math.pi * 0.05 ^ 2

  it("pulls another as r^-4 in 3D", function()
    local sim <close> = scenes.tank(3)
    local function ball(x)
      local shape = mpm.sphere { center = { x, 0.5, 0.5 }, radius = 0.05 }
      return sim:magnet { shape = shape, magnetisation = { 1e5, 0, 0 }, solid = false }
    end
    local near, far = ball(0.2), ball(0.6)
    local force = 3 * MU_0 * (MOMENT * 4 / 3 * 0.05) ^ 2 / (2 * math.pi * 0.4 ^ 4)
    assert.vector_near({ force, 0, 0 }, near.force, 0.01 * force)
    assert.vector_near({ -force, 0, 0 }, far.force, 0.01 * force)
  end)

  it("that is free and the iron that it pulls keep their momentum", function()
    local sim <close> = space()
    local magnet = sim:magnet { shape = disc(0.3, 0.1), magnetisation = { 1e5, 0 }, density = 500 }
    add(sim, disc(0.6, 0.1), { susceptibility = 1 })
    sim:advance(0.05)
    local pulled = sim:totals().momentum.x
    assert.is_true(pulled < 0)
    assert.near(-pulled, magnet.collider.mass * magnet.velocity.x, -0.02 * pulled)
    assert.vector_near({ 0, 0 }, sim:ledger().residual.momentum, -1e-4 * pulled)
  end)

  it("of particles does not push itself, wherever it lies among the cells", function()
    local sim <close> = space()
    local block = mpm.box { min = { 0.4016, 0.4 }, max = { 0.5266, 0.5 } }
    sim:add { shape = block, material = sim:material { "permanent_magnet", soften = true } }
    sim:step(10)
    local totals = sim:totals()
    local scale = math.sqrt(2 * totals.mass * totals.kinetic_energy)
    assert.is_true(scale > 0)
    assert.vector_near({ 0, 0 }, totals.momentum, 1e-3 * scale)
  end)

  it("swings the body that it rides like a compass, with the true period", function()
    local sim <close> = space { magnetic_field = { 1e5, 0 } }
    local body = sim:collider { shape = disc(0.5, 0.1), density = 100 }
    sim:magnet { shape = disc(0.5, 0.05), magnetisation = { 1e5, 0 }, collider = body }
    body.rotation = 10
    sim:advance(3 * 2 * math.pi * math.sqrt(body.mass * 0.1 ^ 2 / 2 / (MU_0 * MOMENT * 1e5)))
    assert.near(10, body.rotation, 0.5)
  end)

  it("of particles is turned by mu0 m x H", function()
    local sim <close> = space { magnetic_field = { 0, 1e4 } }
    add(sim, disc(0.5, 0.1), { remanence = 1e4 })
    sim:advance(0.02)
    local torque = MU_0 * 1e4 * sim:totals().mass / 1000 * 1e4
    assert.near(torque * 0.02, sim:totals().angular_momentum, 0.02 * torque * 0.02)
  end)

  it("starts from the potential of a snapshot, even of one from before any solve", function()
    local sim <close> = space { dx = 1 / 32, magnetic_field = { 1e4, 0 } }
    add(sim, disc(0.6, 0.1), { susceptibility = 3 })
    for _ = 1, 2 do
      local snapshot <close> = sim:snapshot()
      sim:step(70)
      local expected = sim:hash()
      sim:restore(snapshot)
      sim:magnetic_field_at { { 0.5, 0.5 } }
      sim:step(70)
      assert.equal(expected, sim:hash())
    end
  end)

  it("repeats, and resumes within a coupling interval, to the bit", function()
    local function scene()
      local sim = space { dx = 1 / 32 }
      local magnet =
        sim:magnet { shape = disc(0.3, 0.1), magnetisation = { 1e5, 0 }, density = 500 }
      add(sim, disc(0.6, 0.1), { susceptibility = 3, saturation = 1e4 })
      return sim, magnet
    end
    local folder <close> = shell.folder()
    local whole <close>, magnet = scene()
    magnet.magnetisation = { 2e5, 1e5 }
    whole:step(45)
    whole:save(folder / "a.mpm")
    whole:step(40)
    local single <close>, other = scene()
    other.magnetisation = magnet.magnetisation
    for i = 1, 85 do
      single:step()
      assert.is_true(i % 10 > 0 or other.force.x > 0)
    end
    local resumed <close>, third = scene()
    resumed:restore(folder / "a.mpm")
    resumed:step(40)
    assert.same({ whole:hash(), magnet.position }, { single:hash(), other.position })
    assert.same({ whole:hash(), magnet.position }, { resumed:hash(), third.position })
  end)

  it("is refused, and removes no particle, if it cannot be", function()
    local sim <close> = scenes.puddle()
    local shape, count = disc(0.5, 0.2), sim.count
    refuses("needs magnetisation", function() sim:magnet { shape = shape } end)
    refuses(
      "did you mean 'magnetisation'",
      function() sim:magnet { shape = shape, magnetization = { 1, 0 } } end
    )
    refuses(
      "did you mean 'density'",
      function() sim:magnet { shape = shape, magnetisation = { 1, 0 }, densty = 1 } end
    )
    refuses(
      "no bounds",
      function()
        sim:magnet {
          shape = mpm.plane { point = { 0, 0.5 }, normal = { 0, 1 } },
          magnetisation = { 1, 0 },
        }
      end
    )
    refuses("remanence is for a solid", function() sim:material { "water", remanence = 1 } end)
    assert.same({ count, 0 }, { sim.count, (sim:magnetic_field_at({ { 0.1, 0.1 } }):get(1)) })
  end)
end)
