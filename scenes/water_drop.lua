-- A ball of water falls into a pool.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm", height = 0.42 }

local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0, 0 }, max = { 0.8, 0.6, 0.8 } },
  dx = mpm.quality(p.quality, { low = 0.032, high = 0.00625 }),
}
local pool = mpm.box { min = { 0, 0, 0 }, max = { 0.8, 0.13, 0.8 } }
local ball = mpm.sphere { center = { 0.4, p.height, 0.4 }, radius = 0.09 }
sim:add { shape = pool, material = sim:material "water", jitter = 0.5 }
sim:add {
  shape = ball,
  material = sim:material { "water", color = { 0.2, 0.75, 0.8 } },
  velocity = { 0, -1.5, 0 },
  jitter = 0.5,
}

sim:run { duration = 1.5, view = { elevation = 28, style = "liquid" } }
