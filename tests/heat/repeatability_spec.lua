local mpm = require "mpmrt"
local scenes = require "support.scenes"
local shell = require "support.shell"

-- A brittle block hits the floor, melts over a heater, and lights a fuel beside it.
local function scene(tuning)
  local sim = scenes.tank(2, { heat_speed = 1e4, emissivity = 0.5, tuning = tuning })
  local block = sim:material {
    model = "elastic",
    conductivity = 1000,
    fracture_energy = 5,
    melting_point = 350,
    latent_heat = 1e4,
  }
  local fuel = sim:material {
    model = "dust",
    conductivity = 1000,
    ignition_temperature = 330,
    heat_of_combustion = 1e5,
    burn_rate = 1e-3,
  }
  local ball = mpm.sphere { center = { 0.4, 0.2 }, radius = 0.2 }
  sim:add { shape = ball, material = block, velocity = { 0, -3 }, jitter = 0.5 }
  sim:add { shape = mpm.box { min = { 0.65, 0 }, max = { 0.8, 0.1 } }, material = fuel }
  local heater =
    sim:heater { shape = mpm.sphere { center = { 0.6, 0 }, radius = 0.1 }, power = 4e4 }
  return sim, heater, block
end

local function change(sim, heater)
  heater.temperature, sim.wall_temperature, sim.heat_speed = 500, { ymin = 280 }, 2e4
end

describe("a scene with heat and damage", function()
  it("gives the same bits however it is stepped, read or tuned", function()
    local whole <close>, _, block = scene()
    whole:step(70)
    assert.is_true(whole:read("damage"):max() > 0 and whole:read("burnt"):max() > 0)
    assert.is_true(whole:totals({ material = block }).count < whole:totals({}).count - 20)
    local single <close> = scene { sort_interval = 3 }
    for _ = 1, 70 do
      single:step()
      single:read "temperature"
    end
    assert.equal(whole:hash(), single:hash())
    local staged <close> = scene()
    for _ = 1, 70 do
      staged:p2g()
      staged:update_grid()
      staged:g2p()
    end
    assert.equal(whole:hash(), staged:hash())
  end)

  it("resumes to the bit between two turns of heat, with what the script has changed", function()
    local folder <close> = shell.folder()
    local sim <close>, heater = scene()
    sim:step(20)
    change(sim, heater)
    sim:transition { from = "molten elastic", to = "ash", above = 450 }
    sim:step(23)
    sim:save(folder / "a.mpm")
    local snapshot = sim:snapshot()
    sim:advance(0.05)
    local expected = sim:hash()

    local resumed <close>, other = scene()
    resumed:restore(folder / "a.mpm")
    resumed:advance(0.05)
    assert.same(
      { expected, 500, 280 },
      { resumed:hash(), other.temperature, resumed.wall_temperature.ymin }
    )
    heater.power = 0
    sim:restore(snapshot)
    sim:advance(0.05)
    assert.equal(expected, sim:hash())
  end)

  it("keeps its hash when its state is written back, and exports that state", function()
    local folder <close> = shell.folder()
    local sim <close> = scene()
    sim:step(70)
    local before = sim:hash()
    for _, field in ipairs { "temperature", "damage", "burnt" } do
      sim:write(field, sim:read(field))
    end
    assert.equal(before, sim:hash())
    sim:export(folder / "a.csv")
    assert.matches("temperature.*damage.*burnt", shell.read(folder / "a.csv"):match "[^\n]*")
  end)
end)
