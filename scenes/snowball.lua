-- A snowball with a hard crust bursts on a wall, in slow motion.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", speed = 11 }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 0.8, 0.6, 0.7 } },
  dx = mpm.quality(p.quality, { low = 0.02, high = 0.006 }),
  walls = 0.6,
}
sim:collider {
  shape = mpm.box { min = { 0.04, 0, 0.05 }, max = { 0.12, 0.55, 0.65 } },
  friction = 0.8,
  color = { 0.62, 0.3, 0.22 },
  opacity = 1,
}

-- A snowball is packed unevenly, and hardest outside, so it breaks into lumps.
local CENTER, RADIUS = mpm.vector { 0.55, 0.34, 0.35 }, 0.09
local snow = sim:material {
  "packed_snow",
  youngs_modulus = 1e6, -- far softer than a piste
  critical_compression = 0.025,
  critical_stretch = 0.0075,
}

---@param at mpmrt.Vector
---@return number
local function stiffness(at)
  local lumps = math.sin(130 * at.x) * math.sin(110 * at.y + 70 * at.z) * math.sin(150 * at.z)
  return snow.youngs_modulus * 2 ^ (lumps + ((at - CENTER):length() / RADIUS) ^ 4)
end

sim:add {
  shape = mpm.sphere { center = CENTER, radius = RADIUS },
  material = snow,
  velocity = { -p.speed, 0.8, 0 },
  vary = { youngs_modulus = stiffness },
  jitter = 0.5,
}
sim:run { duration = 0.6, fps = 120, view = { azimuth = 50 } }
