-- A flag flies from a pole, and stirs the wind that carries it.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", wind = 10 }

local sim = mpm.simulation {
  domain = { min = { -0.4, 0, -0.6 }, max = { 1.6, 1.6, 0.6 } },
  dx = mpm.quality(p.quality, { low = 0.06, high = 0.02 }),
  walls = { "open", ymin = 0.8 },
}
sim:air {
  dx = mpm.quality(p.quality, { low = 0.1, high = 0.0265 }),
  wind = { p.wind, 0, 0 },
  sides = { xmin = "inflow" },
}
-- The pole is a pinned rope: a collider would fill whole cells of air, and becalm the flag.
local pole = mpm.box { min = { -1, -1, -1 }, max = { 0, 2, 1 } }
sim:rope { from = { -0.04, 0, 0 }, to = { -0.04, 1.4, 0 }, spacing = 0.04, pins = pole }
sim:cloth {
  from = { 0, 1.35, 0 },
  to = { 0, 0.75, 0 },
  across = { 0.85, 0, 0.25 },
  pins = mpm.box { min = { -1, 0, -1 }, max = { 0, 2, 1 } },
  density = 0.06,
  stretch_compliance = 0.01,
}
sim:run { duration = 2, view = { elevation = 15 } }
