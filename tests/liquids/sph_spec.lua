local mpm = require "mpmrt"
require "mpmrt.spec"
local scenes = require "support.scenes"

local DX, at = 1 / 16, scenes.at

local function weightless(dimension, settings)
  settings.solver, settings.gravity = "sph", at(dimension, 0)
  return scenes.tank(dimension, settings)
end

describe("sph", function()
  for dimension = 2, 3 do
    it(("keeps momentum when unlike drops collide in %dD"):format(dimension), function()
      local sim <close> = weightless(dimension, { walls = "open" })
      local scale, drops = 0, {}
      for side = -1, 1, 2 do
        local density = 2000 + 1000 * side
        drops[side] = sim:add {
          shape = mpm.sphere {
            center = at(dimension, 0.5 + 0.13 * side, 0.5 + side / 30, 0.5),
            radius = 0.12,
          },
          material = sim:material {
            model = "fluid",
            density = density,
            bulk_modulus = 100 * density,
            viscosity = 2 + side,
            surface_tension = 20 + 10 * side,
          },
          velocity = at(dimension, -side, 0.2, 0),
          jitter = 0.5,
        }
        scale = scale + sim:totals({ body = drops[side] }).momentum:length()
      end
      local before, first = sim:totals(), sim:totals({ body = drops[-1] }).momentum.x
      sim:advance(0.12)
      local after = sim:totals()
      assert.vector_near(before.momentum, after.momentum, 1e-4 * scale)
      assert.is_true(sim:totals({ body = drops[-1] }).momentum.x < 0.7 * first)
    end)
  end

  it("leaves liquids of unlike densities at rest where they meet", function()
    local sim <close> = weightless(2, {})
    for i, density in ipairs { 1000, 13500 } do
      sim:add {
        shape = mpm.box { min = { 0, (i - 1) / 2 }, max = { 1, i / 2 } },
        material = sim:material { model = "fluid", density = density, bulk_modulus = 1e6 },
      }
    end
    sim:step(20)
    assert.near(1, sim:read("volume_ratio"):min(), 1e-4)
    assert.near(0, sim:read("velocity"):max(), 1e-3)
    assert.near(0, sim:diagnostics().max_density_error, 1e-4)
  end)

  it("gives a gas a pressure in proportion to its temperature", function()
    for _, temperature in ipairs { 293.15, 600 } do
      local sim <close> = weightless(2, {})
      local gas = sim:material { model = "gas", rest_pressure = 1e4 }
      sim:add { shape = scenes.cube(2, 0, 1), material = gas, temperature = temperature }
      sim:step(3)
      local expected = 1e4 * temperature / 293.15
      assert.near(expected, sim:read("pressure"):mean(), 0.002 * expected)
    end
  end)

  it("moves a hot gas's boundary until the pressures are equal", function()
    local sim <close> =
      weightless(2, { domain = { min = { 0, 0 }, max = { 1, 0.25 } }, damping = 300 })
    local gas = sim:material { model = "gas", density = 1, rest_pressure = 1e4, gamma = 1 }
    local half = mpm.box { min = { 0, 0 }, max = { 0.5, 0.25 } }
    local hot = sim:add { shape = half, material = gas, temperature = 360 }
    sim:add { shape = half:translate { 0.5, 0 }, material = gas, temperature = 300 }
    sim:advance(0.04)
    assert.near(360 / 660, 2 * sim:totals({ body = hot }).center_of_mass.x, 0.15 * DX)
  end)
end)
