local mpm = require "mpmrt"
local scenes = require "support.scenes"

local RADIUS, DX = 0.005, 0.0005

local function weightless(tuning, solver)
  return mpm.simulation {
    solver = solver,
    domain = { min = { -0.012, -0.012 }, max = { 0.012, 0.012 } },
    dx = DX,
    gravity = { 0, 0 },
    tuning = tuning,
  }
end

local function ball(radius) return mpm.sphere { center = { 0, 0 }, radius = radius } end

local function central_pressure(sim)
  local positions, pressures, sum, count = sim:read "position", sim:read "pressure", 0, 0
  for i = 1, #positions do
    if mpm.vector({ positions:get(i) }):length() < 0.3 * RADIUS then
      sum, count = sum + pressures:get(i), count + 1
    end
  end
  return sum / count
end

-- A drop of water in a coat of oil.
local function coated_drop(tuning, solver)
  local sim = weightless(tuning, solver)
  local core = ball(0.7 * RADIUS)
  local water = sim:material { "water", surface_tension = 0.07 }
  sim:add { shape = core, material = water }
  local oil = sim:material { "oil", surface_tension = 0.03 }
  sim:add { shape = ball(1.3 * RADIUS) - core, material = oil }
  return sim, water
end

describe("surface tension", function()
  for _, solver in ipairs { "mpm", "sph", "pbf", "incompressible" } do
    it("gives Laplace's pressure at a surface and an interface, by " .. solver, function()
      local sim <close>, water = coated_drop(nil, solver)
      local outer, inner = 0.03 / (1.3 * RADIUS), (0.07 - 0.03) / (0.7 * RADIUS)
      sim.damping = 2000
      sim:advance(0.01)
      assert.near(1, central_pressure(sim) / (outer + inner), 0.1)
      water.interfacial_tension = 0.03
      sim:advance(0.01)
      assert.near(1, central_pressure(sim) / outer, 0.1)
    end)
  end

  it("gives the same bits however the substeps are split, staged or tuned", function()
    local function hash(tuning, step)
      local sim <close> = coated_drop(tuning)
      sim.gravity = { 0, -5 }
      step(sim)
      local ledger = sim:ledger()
      assert.near(0, ledger.residual.momentum:length(), 1e-4 * ledger.gravity.momentum:length())
      return sim:hash()
    end
    local function at_once(sim) sim:step(40) end
    local expected = hash(nil, at_once)
    assert.equal(expected, hash({ sort_interval = 3 }, at_once))
    assert.equal(
      expected,
      hash(nil, function(sim)
        for _ = 1, 10 do
          sim:step(3)
          sim:read "pressure"
          sim:p2g()
          sim:update_grid()
          sim:g2p()
        end
      end)
    )
  end)
end)

describe("two liquids that are mixed within each cell", function()
  local function parting(demixing)
    local sim <close> = scenes.tank(2, { dx = 1 / 8, demixing = demixing })
    local liquids, positions = {}, { {}, {} }
    for k = 0, 127 do
      table.insert(positions[(k + k // 16) % 2 + 1], { (k % 16 + 0.5) / 16, (k // 16 + 0.5) / 16 })
    end
    for i, density in ipairs { 700, 1400 } do
      liquids[i] = sim:material { model = "fluid", density = density }
      sim:add { positions = positions[i], material = liquids[i] }
    end
    sim:advance(2)
    local function height(i) return sim:totals({ material = liquids[i] }).center_of_mass.y end
    return (height(1) - height(2)) / 0.25
  end

  it("part, unless demixing is off", function()
    assert.is_true(parting(true) > 0.6)
    assert.near(0, parting(false), 0.15)
  end)
end)

describe("a gas", function()
  it("expands to fill a closed box, and loses pressure as it does work", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, damping = 20 })
    local gas = sim:material { model = "gas", density = 1, rest_pressure = 100, gamma = 1.4 }
    sim:add { shape = mpm.box { min = { 0, 0 }, max = { 0.5, 1 } }, material = gas }
    sim:advance(0.6)
    assert.near(0.5, sim:totals().center_of_mass.x, 0.02)
    assert.near(1, sim:read("pressure"):mean() / (100 * 2 ^ -1.4), 0.15)
  end)
end)
