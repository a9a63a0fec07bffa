-- A column of water collapses in a tank, in 2D.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm", viscosity = 1e-3 }

local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0 }, max = { 1.6, 0.9 } },
  dx = mpm.quality(p.quality, { low = 0.0125, high = 0.0025 }),
}
local water = sim:material { "water", viscosity = p.viscosity }
sim:add { shape = mpm.box { min = { 0, 0 }, max = { 0.45, 0.6 } }, material = water, jitter = 0.5 }

sim:run { duration = 3, view = { style = "splats" } }
