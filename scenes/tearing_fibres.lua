-- Three notched strips of meat are pulled apart, and each tears along its fibres.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", speed = 0.06 }

local sim = mpm.simulation {
  domain = { min = { 0, -0.15 }, max = { 0.38, 0.15 } },
  dx = mpm.quality(p.quality, { low = 0.003, high = 0.0008 }),
  gravity = { 0, 0 },
  damping = 10,
}
for i, degrees in ipairs { 0, 30, 60 } do
  local left, angle = 0.11 * i - 0.06, math.rad(degrees)
  local strip = mpm.box { min = { left, -0.1 }, max = { left + 0.05, 0.1 } }
  local notch = mpm.box { min = { left - 1, -0.035 }, max = { left + 0.012, -0.035 + 3 * sim.dx } }

  -- Stripes show which way the fibres lie.
  local function color(at)
    local fat = math.max(math.sin(700 * (at.y * math.cos(angle) - at.x * math.sin(angle))), 0) ^ 4
    return { 0.72 + 0.2 * fat, 0.3 + 0.45 * fat, 0.28 + 0.4 * fat }
  end
  sim:add {
    shape = strip - notch,
    material = sim:material { "meat", direction = { math.cos(angle), math.sin(angle) } },
    vary = { color = color },
  }
end
for side = -1, 1, 2 do
  sim:collider {
    shape = mpm.plane { point = { 0, side * 0.09 }, normal = { 0, -side } },
    velocity = { 0, side * p.speed },
    keep_particles = true,
  }
end
sim:run { duration = 0.03 / p.speed }
