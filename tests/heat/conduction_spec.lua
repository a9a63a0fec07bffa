local mpm = require "mpmrt"
local scenes = require "support.scenes"
local slab = require "support.slab"

local function wave(at) return 300 + 10 * math.cos(math.pi * at.x) end

local function amplitude(sim)
  local temperatures = sim:read "temperature"
  return (temperatures:max() - temperatures:min()) / 2
end

describe("conduction", function()
  for _, solver in ipairs { "mpm", "sph" } do
    it("evens out a wave at Fourier's rate, times heat_speed, with " .. solver, function()
      local sim <close> = slab.sim { solver = solver, heat_speed = 1e4 }
      slab.add(sim, 0, 1, wave, { conductivity = 100 })
      sim:advance(0.1)
      assert.near(10 * math.exp(-math.pi ^ 2 * 1e-4 * 1000), amplitude(sim), 0.02)
    end)
  end

  it("does so in 3D, across a periodic wall", function()
    local sim <close> = mpm.simulation {
      domain = { min = { 0, 0, 0 }, max = { 0.1, 0.1, 2 } },
      dx = 1 / 16,
      walls = { zmin = "periodic", zmax = "periodic" },
    }
    sim:add {
      shape = scenes.cube(3, 0, 2),
      material = slab.material(sim, { conductivity = 100 }),
      temperature = function(at) return 300 + 10 * math.sin(math.pi * at.z) end,
    }
    sim:advance_heat(1000)
    assert.near(10 * math.exp(-math.pi ^ 2 * 0.1), amplitude(sim), 0.04)
    assert.equal(0, sim.time)
  end)

  it("smears nothing without conductivity, however the particles move", function()
    local sim <close> = slab.sim { heat_speed = 1e6 }
    sim:add {
      shape = slab.part(0.1, 0.6),
      material = slab.material(sim),
      temperature = wave,
      velocity = function(at) return { 1 - at.x, 0 } end,
    }
    local before = sim:read("temperature"):bytes()
    sim:step(70)
    assert.equal(before, sim:read("temperature"):bytes())
  end)

  it(
    "brings unlike bodies to one temperature, particle by particle, and keeps their heat",
    function()
      local sim <close> = slab.sim()
      local random = scenes.random(8)
      local light = slab.material(sim, { conductivity = 400, heat_capacity = 400, density = 500 })
      local heavy = slab.material(sim, { conductivity = 50, heat_capacity = 4000, density = 2000 })
      for i, material in ipairs { light, heavy } do
        sim:add {
          shape = slab.part((i - 1) / 16, i / 16),
          material = material,
          temperature = function() return 200 * i + 50 * random() end,
          jitter = 0.8,
        }
      end
      local before = sim:totals().heat
      local capacity = sim:totals({ material = light }).mass * 400
        + sim:totals({ material = heavy }).mass * 4000
      sim:advance_heat(1500)
      assert.near(before, sim:totals().heat, 1e-7 * before)
      assert.near(before / capacity, sim:read("temperature"):min(), 0.1)
      assert.near(before / capacity, sim:read("temperature"):max(), 0.1)
    end
  )

  it("evens out a cell's particles at 4 alpha / dx^2", function()
    local sim <close> = slab.sim()
    local material = slab.material(sim, { conductivity = 100 })
    local positions = { { 0.51, 0.06 }, { 0.51, 0.06 } }
    sim:add { positions = positions, material = material }
    sim:write("temperature", { 290, 310 })
    for _ = 1, 100 do
      sim:advance_heat(0.01 * sim.dx ^ 2 / 4e-4)
    end
    assert.near(10 / math.exp(1), amplitude(sim), 0.03)
  end)

  it("ends on a straight profile between a hot wall and a cold collider", function()
    local sim <close> = slab.sim { wall_temperature = { xmin = 400 } }
    slab.add(sim, 0, 0.5, 300, { conductivity = 1000 })
    sim:collider { shape = slab.part(0.5, 2), temperature = 200 }
    sim:advance_heat(250)
    local positions, temperatures = sim:read "position", sim:read "temperature"
    for i = 1, #positions do
      assert.near(400 - 400 * positions:get(i), temperatures:get(i), 1)
    end
  end)
end)

describe("a heater", function()
  it("gives its power to what is in it, until it is changed or removed", function()
    local sim <close> = slab.sim()
    slab.add(sim, 0, 1)
    local heater = sim:heater { shape = slab.part(0, 0.25), power = 5e4 }
    local before = sim:totals().heat
    sim:step(10)
    heater.power = -1e4
    local switched = sim.time
    sim:step(7)
    heater:remove()
    local expected = 5e4 * switched - 1e4 * (sim.time - switched)
    sim:advance(0.5)
    assert.near(expected, sim:totals().heat - before, 1e-5 * expected)
    assert.near(293.15, sim:read("temperature"):min(), 1e-4)
  end)

  it("adds up increments far below a float's spacing", function()
    local sim <close> = slab.sim()
    slab.add(sim, 0, 1, 1000)
    sim:heater { shape = slab.part(-1, 2), power = 1e-6 * 1000 * 1000 * slab.AREA }
    for _ = 1, 500 do
      sim:advance_heat(1)
    end
    assert.near(1000.0005, sim:read("temperature"):mean(), 4e-5)
  end)

  it("holds what is in it at a temperature", function()
    local sim <close> = slab.sim()
    slab.add(sim, 0, 1)
    local heater = sim:heater { shape = slab.part(0, 0.25), power = 1 }
    heater.temperature = 500
    sim:advance_heat(1)
    assert.is_nil(heater.power)
    assert.near(0.25 * 500 + 0.75 * 293.15, sim:read("temperature"):mean(), 1e-3)
  end)
end)

describe("a bare surface", function()
  -- Only the slab's right face is bare, and it conducts so well that it cools as one.
  local function cool(settings, seconds)
    local sim <close> = slab.sim(settings)
    slab.add(sim, 0, 0.25, 1000, { conductivity = 2e4 })
    sim:advance_heat(seconds)
    return sim:read("temperature"):mean()
  end

  it("cools by Newton's law", function()
    local expected = 300 + 700 * math.exp(-1000 * 10 / 2.5e5)
    assert.near(expected, cool({ heat_transfer = 1000, ambient_temperature = 300 }, 10), 1.4)
  end)

  it("radiates by Stefan and Boltzmann's", function()
    local expected = (1e-9 + 3 * 0.8 * 5.670374e-8 * 10 / 2.5e5) ^ (-1 / 3)
    assert.near(expected, cool({ emissivity = 0.8, ambient_temperature = 1 }, 10), 0.1)
  end)
end)

describe("a scene with nothing hot or cold", function()
  it("has no memory or time for heat, though its presets conduct", function()
    local sim <close>, water = scenes.puddle()
    sim:add { positions = { { 0.1, 0.1 } }, material = sim:material(mpm.presets.water) }
    sim:step(40)
    assert.equal(0.6, water.conductivity)
    assert.is_nil(sim:memory().heat)
    assert.is_nil(sim:profile().heat)
    assert.near(4186 * 293.15, sim:totals().heat / sim:totals().mass, 0.1)
  end)
end)
