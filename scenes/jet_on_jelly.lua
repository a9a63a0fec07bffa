-- A jet of water, simulated by SPH, bends a jelly that is simulated by MPM.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", speed = 2 }

local sim = mpm.simulation {
  domain = { min = { -0.25, 0, -0.15 }, max = { 0.2, 0.3, 0.15 } },
  dx = mpm.quality(p.quality, { low = 0.0125, high = 0.004 }),
  walls = { "open", ymin = "sticky" },
}
sim:add {
  shape = mpm.cylinder { from = { 0, 0, 0 }, to = { 0, 0.17, 0 }, radius = 0.055 },
  material = sim:material { "jelly", youngs_modulus = 2e4 },
}
sim:emitter {
  shape = mpm.cylinder { from = { -0.14, 0.155, 0 }, to = { -0.12, 0.155, 0 }, radius = 0.02 },
  material = sim:material { "water", solver = "sph", bulk_modulus = 1e3 * (7 * p.speed) ^ 2 },
  velocity = { p.speed, 0, 0 },
}
sim:run { duration = 0.3 }
