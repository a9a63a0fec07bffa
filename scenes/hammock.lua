-- A hammock catches a ball of sand.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local sim = mpm.simulation {
  domain = { min = { -0.5, 0, -0.4 }, max = { 0.5, 0.8, 0.4 } },
  dx = mpm.quality(p.quality, { low = 0.03, high = 0.006 }),
}
local corners = {}
for i = 0, 3 do
  corners[i + 1] = { i % 2 * 0.8 - 0.4, 0.4, i // 2 * 0.6 - 0.3 }
  local top = corners[i + 1]
  local foot, head = { 1.04 * top[1], 0, 1.04 * top[3] }, { 1.04 * top[1], 0.42, 1.04 * top[3] }
  sim:collider { shape = mpm.cylinder { from = foot, to = head, radius = 0.012 } }
end
local hammock = sim:cloth {
  from = corners[1],
  to = corners[2],
  across = { 0, 0, 0.6 },
  spacing = math.max(sim.dx, 0.012),
  pins = mpm.box { min = { -1, 0, -1 }, max = { 1, 1, 1 } }
    - mpm.box { min = { -0.4, -1, -2 }, max = { 0.4, 2, 2 } },
  density = 2,
  stretch_compliance = 5e-4,
  damping = 60,
  color = { 0.2, 0.45, 0.7 },
}
sim:add {
  shape = mpm.sphere { center = { 0, 0.58, 0 }, radius = 0.11 },
  material = sim:material { "sand", youngs_modulus = 1e5 },
  jitter = 0.5,
}
sim:run { duration = 1 }
print(("The pins bear %.1f N."):format(-hammock:totals().pin_force.y))
