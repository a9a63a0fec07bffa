-- A steel ball goes through a pane of glass that stands in a frame, in slow motion.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", speed = 2.2 }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 0.6, 0.5, 0.7 } },
  dx = mpm.quality(p.quality, { low = 0.015, high = 0.003 }),
  walls = 0.5,
}
local thickness = math.max(0.012, 2 * sim.dx)
sim:add {
  shape = mpm.box { min = { 0.1, 0, 0.45 }, max = { 0.5, 0.4, 0.45 + thickness } },
  material = sim:material { "glass", soften = true },
  jitter = 0.3,
}
for _, x in ipairs { 0.09, 0.49 } do
  local post = mpm.box { min = { x, 0, 0.435 }, max = { x + 0.02, 0.41, 0.465 + thickness } }
  sim:collider { shape = post, keep_particles = true, color = { 0.45, 0.3, 0.2 }, opacity = 1 }
end
sim:collider {
  shape = mpm.sphere { center = { 0.28, 0.23, 0.55 }, radius = 0.035 },
  density = 7800,
  velocity = { 0, 0, -p.speed },
  color = { 0.5, 0.54, 0.6 },
}
sim:run { duration = 0.5, fps = 240, view = { azimuth = 20 } }
