local mpm = require "mpmrt"
require "mpmrt.spec"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local at = scenes.at
local DUST = { model = "dust", density = 800 }

describe("an emitter", function()
  it("delivers all that flows through its shape, at the material's density", function()
    for dimension, area in pairs { [2] = 0.3, [3] = math.pi * 0.15 ^ 2 } do
      local sim <close> = scenes.tank(dimension, { gravity = at(dimension, 0) })
      local velocity = at(dimension, 0.8, 0.6, 0)
      local emitter = sim:emitter {
        shape = mpm.sphere { center = at(dimension, 0.2, 0.2, 0.5), radius = 0.15 },
        material = sim:material(DUST),
        velocity = velocity,
      }
      sim:advance(0.7)
      local totals, mass = sim:totals(), 800 * area * 0.7
      assert.near(800 * area, emitter.rate, 0.005 * emitter.rate)
      assert.near(mass, totals.mass, 0.02 * mass)
      assert.near(totals.mass, emitter.emitted, 1e-6 * mass)
      assert.vector_near(
        at(dimension, 0.2, 0.2, 0.5) + 0.35 * velocity,
        totals.center_of_mass,
        0.01
      )
    end
  end)

  it("follows a rate that is assigned, and stops when removed", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 64, gravity = { 0, 0 } })
    local emitter = sim:emitter {
      shape = mpm.box { min = { 0.1, 0.3 }, max = { 0.15, 0.7 } },
      material = sim:material(DUST),
      velocity = { 1, 0 },
      rate = 40,
    }
    local expected = 0
    for _, rate in ipairs { 40, 0, 300 } do
      emitter.rate = rate
      sim:advance(0.2)
      expected = expected + 0.2 * rate
      assert.near(expected, sim:totals().mass, 0.02 * expected)
    end
    emitter.rate = nil
    assert.near(800 * 0.4, emitter.rate, 0.5)
    assert.near(emitter.emitted, sim:totals({ body = emitter }).mass, 1e-6 * expected)
    emitter:remove()
    assert.conserves(sim, { mass = 0 }, function() sim:advance(0.1) end)
  end)

  it("refuses what cannot flow", function()
    local sim <close> = scenes.tank(2)
    local function emit(shape, rate)
      return sim:emitter {
        shape = shape,
        material = sim:material(DUST),
        velocity = { 0, -2 },
        rate = rate,
      }
    end
    local nozzle = scenes.cube(2, 0.25, 0.5)
    refuses("rate must be at most 400 kg/s", function() emit(nozzle, 500) end)
    refuses("no particle fits", function() emit(scenes.cube(2, 2, 3)) end)
    refuses("emitter needs velocity", function() sim:emitter { shape = nozzle } end)
    local emitter = emit(nozzle, 400)
    refuses("rate must be at most 200 kg/s", function() emitter.velocity = { 1, 0 } end)
    assert.vector_near({ 0, -2 }, emitter.velocity, 0)
  end)
end)

describe("a sink", function()
  it("takes what enters, while ids stay unique and the ledger balances", function()
    local sim <close>, water = scenes.puddle { walls = { xmax = "open" } }
    water.bulk_modulus = 2e5
    local drain = mpm.box { min = { 0.2, 0 }, max = { 0.5, 0.1 } }
    local emitter =
      sim:emitter { shape = scenes.cube(2, 0.7, 0.9), material = water, velocity = { 0, -3 } }
    local sink = sim:sink { shape = drain }
    local start = sim:totals().mass
    sim:advance(0.6)

    local ledger, particle = sim:ledger(), 1000 / 32 ^ 2
    assert.is_true(ledger.sinks.mass < -20 * particle and ledger.walls.mass < -20 * particle)
    assert.equal(emitter.emitted, ledger.emitters.mass)
    assert.near(
      start + ledger.emitters.mass + ledger.sinks.mass + ledger.walls.mass,
      sim:totals().mass,
      1e-4
    )
    assert.vector_near({ 0, 0 }, ledger.residual.momentum, 1e-4 * ledger.emitters.momentum:length())
    assert.near(-(ledger.sinks.mass + ledger.walls.mass) / particle, sim:health().removed, 1e-3)
    assert.equal(0, sim:totals({ shape = drain }).count)

    local ids = sim:read("id"):totable()
    for i = 2, #ids do
      assert.is_true(ids[i] > ids[i - 1])
    end
    assert.equal(sim.count + sim:health().removed, ids[#ids])
    sink:remove()
    sim:advance(0.1)
    assert.equal(ledger.sinks.mass, sim:ledger().sinks.mass)
  end)
end)
