local mpm = require "mpmrt"

local VISCOSITY, K, SECONDS = 0.1, 2 * math.pi, 0.05

describe("a shear wave decays at the rate of its viscosity", function()
  for _, case in ipairs {
    { "sph", "wendland", 0.03 },
    { "sph", "poly6", 0.03 },
    { "pbf", "wendland", 0.03 },
    { "incompressible", "quadratic", 0.05 },
  } do
    local solver, kernel, tolerance = table.unpack(case)
    it(("by %s with the kernel %s"):format(solver, kernel), function()
      local strip = { min = { 0, 0 }, max = { 0.25, 1 } }
      local sim <close> = mpm.simulation {
        solver = solver,
        kernel = kernel,
        domain = strip,
        dx = 1 / 32,
        gravity = { 0, 0 },
        walls = "periodic",
      }
      local fluid = { model = "fluid", bulk_modulus = 1e4, viscosity = 1000 * VISCOSITY }
      sim:add {
        shape = mpm.box(strip),
        material = sim:material(fluid),
        velocity = function(x) return { 0.05 * math.sin(K * x.y), 0 } end,
      }
      sim:step() -- APIC's first transfer loses what the particles' missing gradients would carry
      local before, rate = sim:totals().kinetic_energy, 2 * VISCOSITY * K ^ 2
      sim:advance(SECONDS)
      assert.near(rate, math.log(before / sim:totals().kinetic_energy) / SECONDS, tolerance * rate)
    end)
  end
end)
