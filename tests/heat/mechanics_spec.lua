local mpm = require "mpmrt"
local scenes = require "support.scenes"
local slab = require "support.slab"

describe("heat and stress", function()
  it("presses a solid that is held with 3 K alpha dT, and lets a free one grow", function()
    local sim <close> = slab.sim { damping = 20, walls = "roller" }
    local values =
      { model = "elastic", youngs_modulus = 1e5, poisson_ratio = 0, thermal_expansion = 1e-4 }
    slab.add(sim, 0, 0.5, 350, values)
    assert.equal(0, sim:read("stress"):min())
    sim:heater { shape = slab.part(-1, 2), temperature = 450 }
    sim:advance_heat(1)
    assert.near(-1e5 * 1e-4 * 100, sim:read("stress"):mean(), 25)
    sim:advance(0.6)
    assert.near(0.5 * 1e-4 * 100, sim:read("displacement"):max(), 2e-4)
  end)

  it("softens stiffness and viscosity geometrically between two temperatures", function()
    local function shear_stress(material, temperature)
      material.softens_from, material.softens_to, material.temperature = 300, 400, temperature
      return mpm.specimen(material):drive({ strain = { xy = 1e-3 }, steps = 1 }).stress_xy
    end
    for temperature, share in pairs { [250] = 1, [350] = 0.1, [500] = 0.01 } do
      local solid = { model = "neo_hookean", poisson_ratio = 0, hot_stiffness = 0.01 }
      assert.near(50 * share, shear_stress(solid, temperature), 0.05 * share)
      local liquid = { "honey", hot_viscosity = 0.01, hot_stiffness = 0.5 }
      assert.near(0.01 * share, shear_stress(liquid, temperature), 1e-5 * share)
    end
  end)

  it("warms a metal by its share of yield stress times plastic strain", function()
    local sim <close> = slab.sim()
    local metal = sim:material { model = "metal", heat_capacity = 1, plastic_heating = 0.8 }
    sim:add { shape = slab.part(0, 0.3), material = metal, velocity = { -5, 0 } }
    sim:advance(0.005)
    local expected = 0.8 * metal.yield_stress / metal.density * sim:read("plastic_strain"):mean()
    assert.is_true(expected > 0.1)
    assert.near(expected, sim:read("temperature"):mean() - 293.15, 0.05 * expected)
  end)
end)

describe("fire", function()
  local FUEL = {
    conductivity = 1000,
    ignition_temperature = 500,
    heat_of_combustion = 4e6,
    fuel = 0.25,
    burn_rate = 0.1,
  }

  it("spreads from where it is lit, and releases its fuel's heat", function()
    local sim <close> = slab.sim()
    local fuel = slab.add(sim, 0, 1, function(at) return at.x < 0.1 and 600 or 300 end, FUEL)
    local before = sim:totals()
    sim:advance_heat(20)
    local burnt, heat = sim:read "burnt", sim:totals().heat
    assert.is_true(burnt:max() > 0.5 and burnt:get(#burnt) == 0)
    assert.near(
      1e6 * (1 - slab.share_of(sim, fuel) + burnt:mean()),
      (heat - before.heat) / before.mass,
      10
    )
    sim:advance_heat(80)
    assert.equal(0, slab.share_of(sim, fuel))
    assert.near(1e6, (sim:totals().heat - before.heat) / before.mass, 10)
  end)

  it("goes out when it is cooled, and its hot ash rises", function()
    local sim <close> = slab.sim { gravity = { 0, -1 }, walls = "open" }
    local fuel = slab.material(sim, FUEL)
    sim:add { positions = { { 0.2, 0.06 }, { 0.8, 0.06 } }, material = fuel, temperature = 586.3 }
    sim:advance_heat(3)
    sim:write("temperature", { sim:read("temperature"):get(1), 400 })
    sim:advance_heat(20)
    assert.near(0.3, sim:read("burnt"):get(2), 1e-5)
    sim:advance(0.1)
    local velocities, lift = sim:read "velocity", 2 * (1 - 293.15 / 1586.3)
    assert.near(0.1 * (lift - 1), select(2, velocities:get(1)), 1e-4)
    assert.near(-0.1, select(2, velocities:get(2)), 1e-4)
    assert.near(0, sim:ledger().residual.momentum.y, 1e-6)
  end)
end)

describe("an explosive", function()
  local ENERGY = 1000

  local function charge(values, body)
    local sim = scenes.tank(2, { dx = 1 / 32, gravity = { 0, 0 } })
    values.model, values.explosive_energy = "elastic", ENERGY
    body.shape, body.material =
      mpm.sphere { center = { 0.51, 0.5 }, radius = 0.1 }, sim:material(values)
    sim:add(body)
    return sim, body.material
  end

  it("goes off whole from a hot spot, with no momentum and no more energy than it had", function()
    local function spot(at) return at.x > 0.58 and 600 or 300 end
    local sim <close>, powder = charge(
      { ignition_temperature = 500 },
      { temperature = spot, jitter = 0.5 }
    )
    local first, now = sim:totals(), nil
    for _ = 1, 12 do
      sim:advance(5e-4)
      now = sim:totals()
      local yield = now.kinetic_energy
        + now.affine_energy
        + now.elastic_energy
        + now.heat
        - first.heat
      assert.is_true(yield <= first.mass * ENERGY)
      assert.near(0, now.momentum:length(), 1e-4 * first.mass * math.sqrt(2 * ENERGY))
    end
    assert.equal(0, slab.share_of(sim, powder))
    assert.is_true(now.kinetic_energy > 0.6 * first.mass * ENERGY)
  end)

  it("waits for its fuse", function()
    local sim <close>, powder = charge({ fuse_time = 0.05 }, {})
    sim:advance(0.049)
    assert.equal(1, slab.share_of(sim, powder))
    sim:advance(0.0011)
    assert.equal(0, slab.share_of(sim, powder))
    assert.near(ENERGY, sim:totals().elastic_energy / sim:totals().mass, 0.01)
  end)

  it("goes off at a hard impact, and not at a soft one", function()
    for speed, left in pairs { [0.3] = 1, [3] = 0 } do
      local sim <close>, powder = charge({ trigger_pressure = 1e4 }, { velocity = { 0, -speed } })
      sim:collider { shape = mpm.plane { point = { 0, 0.39 }, normal = { 0, 1 } } }
      sim:advance(0.04 / speed)
      assert.equal(left, slab.share_of(sim, powder))
    end
  end)
end)
