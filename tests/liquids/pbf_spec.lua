local mpm = require "mpmrt"
require "mpmrt.spec"
local scenes = require "support.scenes"

local at = scenes.at

local function column(dimension, settings)
  settings.solver = "pbf"
  local sim = scenes.tank(dimension, settings)
  local shape = mpm.box { min = at(dimension, 0), max = at(dimension, 0.25, 0.75, 0.25) }
  sim:add { shape = shape, material = sim:material "water" }
  return sim
end

-- A vortex between slip walls. Gives the share of its energy that is left.
local function spin(settings)
  settings.solver, settings.gravity, settings.dt = "pbf", { 0, 0 }, 0.004
  local sim <close> = scenes.tank(2, settings)
  sim:add {
    shape = scenes.cube(2, 0, 1),
    material = sim:material { model = "fluid" },
    velocity = function(x)
      x = math.pi * x
      return { 0.2 * math.sin(x.x) * math.cos(x.y), -0.2 * math.cos(x.x) * math.sin(x.y) }
    end,
  }
  local before = sim:totals().kinetic_energy
  sim:step(25)
  return sim:totals().kinetic_energy / before
end

describe("pbf", function()
  for dimension = 2, 3 do
    -- A shear e that seems to compress by c takes the work p c, like a modulus of p c / 2 e^2.
    it(("has a shear modulus under a tenth of its pressure in %dD"):format(dimension), function()
      local STRAIN, positions = 0.05, {}
      local sim <close> = scenes.tank(dimension, { solver = "pbf", gravity = at(dimension, 0) })
      for n = 0, 7 ^ dimension - 1 do
        local x, y = math.exp(STRAIN) * (n % 7), math.exp(-STRAIN) * (n // 7 % 7)
        table.insert(positions, at(dimension, 0.25) + sim.dx / 2 * at(dimension, x, y, n // 49))
      end
      sim:add { positions = positions, material = sim:material "water" }
      sim:step()
      local modulus = sim:diagnostics().max_density_error / (2 * STRAIN ^ 2)
      assert.is_true(modulus > 0 and modulus < 0.1, modulus)
    end)

    it(
      ("keeps the mean density error of a dam break under 1%% in %dD"):format(dimension),
      function()
        local sim <close> = column(dimension, {})
        for _ = 1, dimension == 2 and 10 or 3 do
          sim:advance(0.05)
          assert.near(0, sim:diagnostics().density_error, 0.01)
        end
        assert.equal(0, sim:health().unconverged)
      end
    )
  end

  it("reports the density error that is left after the last correction", function()
    local sim <close> = scenes.tank(2, { solver = "pbf", gravity = { 0, 0 }, dt = 0.002 })
    sim:add {
      shape = scenes.cube(2, 0.25, 0.75),
      material = sim:material "water",
      velocity = function(x) return { 10 * (0.5 - x.x), 10 * (0.5 - x.y) } end,
    }
    sim:step(3)
    local function kernel(r) return math.max(1 - r, 0) ^ 4 * (1 + 4 * r) end -- r in cells
    local full = kernel(0) + 4 * kernel(0.5) + 4 * kernel(math.sqrt(0.5))
    local positions, mean = sim:read("position"):totable(), 0
    for _, a in ipairs(positions) do
      local cover = 0
      for _, b in ipairs(positions) do
        cover = cover + kernel(16 * math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)) / full
      end
      mean = mean + math.max(cover - 1, 0) / #positions
    end
    assert.is_true(mean > 0.005)
    assert.near(mean, sim:diagnostics().density_error, 1e-4)
  end)

  it("iterates until the tolerance is met, or as often as it is told to", function()
    local fixed <close> = column(2, { dt = 0.003, tolerance = 0, max_iterations = 2 })
    local tight <close> = column(2, { dt = 0.003, tolerance = 0.002, max_iterations = 500 })
    fixed:step(50)
    tight:step(50)
    assert.equal(2, fixed:diagnostics().iterations)
    assert.is_true(fixed:diagnostics().density_error > 0.002)
    assert.is_true(tight:diagnostics().iterations > 4)
    assert.near(0, tight:diagnostics().density_error, 0.002)
  end)

  it("corrects a light liquid more than a heavy one, and keeps their momentum", function()
    local sim <close> = scenes.tank(2, { solver = "pbf", gravity = { 0, 0 }, dt = 0.002 })
    local block, bodies = mpm.box { min = { 0.25, 0.375 }, max = { 0.5, 0.625 } }, {}
    for i, density in ipairs { 10000, 1000 } do
      bodies[i] = sim:add {
        shape = block:translate { 0.25 * (i - 1), 0 },
        material = sim:material { model = "fluid", density = density },
        velocity = { 2 - i, 0 },
      }
    end
    assert.conserves(sim, { momentum = 1e-4 }, function() sim:step(30) end)
    local heavy = sim:totals { body = bodies[1] }
    assert.near(0.9, heavy.momentum.x / heavy.mass, 0.08)
  end)

  it("takes energy from a vortex by XSPH, and gives it by vorticity confinement", function()
    local plain = spin {}
    assert.near(1, plain, 0.02)
    assert.is_true(spin { xsph = 0.5 } < plain - 0.02)
    assert.is_true(spin { vorticity_confinement = 0.2 } > plain + 0.02)
  end)
end)
