-- A column of water collapses in a tank.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm", viscosity = 1e-3 }

local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0, 0 }, max = { 1.6, 0.8, 0.6 } },
  dx = mpm.quality(p.quality, { low = 0.04, high = 0.01 }),
}
local water = sim:material { "water", viscosity = p.viscosity }
sim:add {
  shape = mpm.box { min = { 0, 0, 0 }, max = { 0.48, 0.6, 0.4 } },
  material = water,
  jitter = 0.5,
}

sim:run { duration = 2, view = { style = "liquid" } }
