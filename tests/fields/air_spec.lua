local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"
require "mpmrt.spec"

local function fill(air, field, value_at)
  local positions, rows = air:read "position", {}
  for i = 1, #positions do
    rows[i] = value_at(positions:get(i))
  end
  air:write(field, rows)
end

local function still(settings)
  settings.gravity, settings.walls = { 0, 0 }, settings.walls or "periodic"
  return scenes.tank(2, settings)
end

local function steady_eddy(x, y)
  x, y = math.pi * x, math.pi * y
  return { math.sin(x) * math.cos(y), -math.cos(x) * math.sin(y) }
end

describe("air", function()
  it(
    "carries smoke with the wind, and keeps its amount, its bounds and most of its peak",
    function()
      local sim <close> = still {}
      local air = sim:air { dx = 1 / 48, wind = { 1, -1 } }
      local function puff(x, y) return math.exp(-((x - 0.5) ^ 2 + (y - 0.5) ^ 2) / 0.04) end
      fill(air, "smoke", puff)
      local before = air:totals().smoke
      sim:advance(1)
      local positions, smoke = air:read "position", air:read "smoke"
      for i = 1, #smoke do
        assert.near(puff(positions:get(i)), smoke:get(i), 0.08)
      end
      assert.near(before, air:totals().smoke, 1e-5 * before)
      assert.is_true(smoke:min() >= 0)
    end
  )

  it("keeps a steady eddy's energy between walls, with no divergence", function()
    local sim <close> = still { walls = "slip" }
    local air = sim:air { dx = 1 / 32 }
    fill(air, "velocity", steady_eddy)
    sim:advance(0.01)
    local before = air:totals().kinetic_energy
    for _ = 1, 50 do
      sim:advance(0.01)
      assert.is_true(air.divergence_error <= 1e-4 * air.divergence_before)
    end
    assert.near(1.204 / 4, before, 0.004)
    assert.near(before, air:totals().kinetic_energy, 0.04 * before)
  end)

  it("goes round a collider, and leaves as fast as it flows in", function()
    local sim <close> = still { walls = "slip" }
    local air = sim:air { dx = 1 / 16, wind = { 2, 0 }, sides = { xmin = "inflow", xmax = "open" } }
    sim:collider { shape = mpm.box { min = { 0.375, -1 }, max = { 0.625, 0.5 } } }
    sim:advance(0.05)
    local velocities, column = air:read "velocity", 8 * 16
    local through = 0
    for k = 1, 16 do
      through = through + velocities:get(column + k) / 16
    end
    assert.near(2, through, 1e-3)
    assert.equal(0, (velocities:get(column + 4)))
  end)

  it("starts each projection from the last pressure, and so needs fewer iterations", function()
    local sim <close> = still { walls = "slip" }
    local air = sim:air { dx = 1 / 32 }
    fill(air, "velocity", steady_eddy)
    sim:advance(0.01)
    local from_nothing = air.iterations
    sim:advance(0.01)
    assert.is_true(air.iterations < from_nothing)
    assert.is_true(air.divergence_error <= 1e-4 * air.divergence_before)
  end)

  it("rises at g (T - T0) / T where a heater warms it", function()
    local sim <close> = scenes.tank(2, { walls = "periodic" })
    local air = sim:air {}
    local strip = mpm.box { min = { 0.25, -1 }, max = { 0.5, 2 } }
    sim:heater { shape = strip, temperature = 2 * 293.15 }
    sim:advance(0.2)
    assert.near(0.2 * 9.81 / 2, select(2, air:read("velocity"):max()), 1e-4)
  end)

  it("refuses what cannot be, and counts a projection that falls short", function()
    local sim <close> = still { walls = "slip" }
    refuses("a side that is 'open'", function() sim:air { sides = { xmin = "inflow" } } end)
    refuses("periodic where", function() sim:air { sides = { xmin = "periodic" } } end)
    refuses("larger dx", function() sim:air { dx = 1e-5 } end)
    local air = sim:air { wind = { 1, 0 } }
    refuses("has air already", function() sim:air {} end)
    refuses("did you mean 'smoke'", function() air:read "smok" end)
    refuses("kelvin", function()
      fill(air, "temperature", function() return -5 end)
    end)
    local _, output, messages = shell.code [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } }
      sim:air { wind = { 1, 0 }, max_iterations = 1 }
      sim:step()
      print(sim:health().unconverged > 0)
    ]]
    assert.equal("true\n", output)
    assert.matches("the air's projection has not reached", messages, 1, true)
  end)
end)

describe("air and particles", function()
  local function grain(sim, values, body)
    values.model, values.density = "dust", 2650
    body.positions, body.material = { { 0.47, 0.52 } }, sim:material(values)
    sim:add(body)
    return body.material
  end

  it("let a fine grain fall at Stokes's speed, and the air gains what it loses", function()
    local sim <close> = scenes.tank(2, { walls = "periodic" })
    local air = sim:air { viscosity = 1 }
    grain(sim, { grain_size = 0.01 }, { masses = { 1e-5 } })
    sim:advance(0.15)
    local momentum = sim:totals().momentum.y
    assert.near(-2650 * 9.81 * 1e-4 / 18, momentum / 1e-5, 0.002)
    assert.near(-1e-5 * 9.81 * 0.15, momentum + air:totals().momentum.y, 1e-9)
    assert.vector_near({ 0, 0 }, sim:ledger().residual.momentum, 1e-10)
  end)

  it("end at one velocity and one temperature, however much heavier the particles are", function()
    local sim <close> = still { heat_speed = 100 }
    local air = sim:air {}
    local dust = sim:material { model = "dust", density = 12.04, grain_size = 2e-3 }
    sim:add {
      shape = scenes.cube(2, 0, 1),
      material = dust,
      velocity = { 1.1, 0 },
      temperature = 400,
    }
    local heat = sim:totals().heat + air:totals().heat
    sim:advance(0.2)
    assert.near(1, (sim:read("velocity"):mean()), 1e-3)
    assert.near(1, (air:read("velocity"):max()), 1e-3)
    assert.near(heat, sim:totals().heat + air:totals().heat, 1e-6 * heat)
    assert.near(heat / (12040 + 1.204 * 1005), air:read("temperature"):min(), 0.01)
  end)

  it("make smoke of a fire's yield", function()
    local sim <close> = still {}
    local air = sim:air { conductivity = 0 }
    local fuel =
      { ignition_temperature = 500, heat_of_combustion = 1, fuel = 0.5, smoke_yield = 0.1 }
    grain(sim, fuel, { masses = { 0.01 }, temperature = 600 })
    sim:advance(0.5)
    sim:step()
    assert.near(0.01 * 0.5 * 0.1 * 0.5, air:totals().smoke, 1e-8)
  end)

  local function windy()
    local sim = scenes.tank(2, { walls = { xmin = "open", xmax = "open" } })
    local air = sim:air { wind = { 4, 0 }, vorticity_confinement = 2, sides = { xmin = "inflow" } }
    local dust = sim:material { model = "dust", grain_size = 2e-4 }
    sim:add { shape = scenes.cube(2, 0.25, 0.5), material = dust, temperature = 500, jitter = 1 }
    return sim, air
  end

  local function state_of(sim, air) return sim:hash() .. air:read("velocity"):bytes() end

  it("repeat, and resume within a coupling interval, to the bit", function()
    local folder <close> = shell.folder()
    local whole <close>, air = windy()
    whole:step(45)
    whole:save(folder / "a.mpm")
    local snapshot = whole:snapshot()
    whole:step(40)
    local expected = state_of(whole, air)

    local single <close>, other = windy()
    for _ = 1, 85 do
      single:step()
      other:write("velocity", other:read "velocity")
    end
    assert.is_true(expected == state_of(single, other))
    local resumed <close>, third = windy()
    resumed:restore(folder / "a.mpm")
    resumed:step(40)
    assert.is_true(expected == state_of(resumed, third))
    air.wind = { 0, 0 }
    whole:restore(snapshot)
    whole:step(40)
    assert.is_true(expected == state_of(whole, air))
    air:export(folder / "air.csv")
    assert.matches("velocity_x.*temperature,smoke\n", shell.read(folder / "air.csv"))
  end)

  it("no longer meet once the air is removed", function()
    local sim <close>, air = windy()
    sim:advance(0.02)
    air:remove()
    local before = sim:ledger().forces.momentum
    assert.is_true(before.x > 0)
    sim:advance(0.02)
    assert.same(before, sim:ledger().forces.momentum)
  end)
end)
