-- A jet turns a free wheel against a brake, and a drain takes the water away.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm", brake = 8 } -- N m per rad/s

local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0 }, max = { 1.6, 1 } },
  dx = mpm.quality(p.quality, { low = 1 / 56, high = 1 / 128 }),
}

local BUCKETS = 10
local bucket = mpm.capsule { from = { 0.1, 0 }, to = { 0.25, 0 }, radius = 0.004 }
  + mpm.capsule { from = { 0.25, 0 }, to = { 0.29, 0.08 }, radius = 0.004 }
local shape = mpm.sphere { center = { 0, 0 }, radius = 0.13 }
for i = 1, BUCKETS do
  shape = shape + bucket:rotate(360 * i / BUCKETS)
end
local wheel =
  sim:collider { shape = shape:translate { 0.7, 0.42 }, density = 2500, lock = { "x", "y" } }

sim:emitter {
  shape = mpm.sphere { center = { 0.55, 0.9 }, radius = 0.03 },
  material = sim:material "water",
  velocity = { 1.1, -0.2 },
}
sim:sink { shape = mpm.box { min = { 0, 0 }, max = { 0.1, 0.1 } } }
sim:sink { shape = mpm.box { min = { 1.5, 0 }, max = { 1.6, 0.1 } } }

sim:run {
  duration = 4,
  on_frame = function() wheel.applied_torque = -p.brake * wheel.angular_velocity end,
}
local spin = wheel.angular_velocity
print(("%.1f turns a minute, %.0f W"):format(-spin * 30 / math.pi, p.brake * spin ^ 2))
