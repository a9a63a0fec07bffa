-- Soil on a mountainside slips, and runs down the valley.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", friction_angle = 22 }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 240, 110, 140 } },
  dx = mpm.quality(p.quality, { low = 4, high = 0.8 }),
}

---@param x number
---@param z number
---@return number
local function bedrock(x, z)
  local slope = 82 / (1 + math.exp((x - 62) / 26))
  local valley = 1 - math.exp(-((z - 70 - 14 * math.sin(x / 32)) / 42) ^ 2)
  return 4 + slope + 20 * valley + 1.5 * math.sin(x / 9) * math.sin(z / 11)
end

---@param x number
---@param z number
---@return number
local function ground(x, z)
  return bedrock(x, z) + 16 * math.exp(-((x - 52) / 24) ^ 2 - ((z - 78) / 26) ^ 2) - 2
end

---@param heights fun(x: number, z: number): number
---@return mpmrt.Shape
local function land(heights)
  return mpm.heightfield { min = { 0, 0, 0 }, max = { 240, 110, 140 }, heights = heights }
end

local terrain, mound = land(bedrock), land(ground)
sim:collider { shape = terrain, friction = 0.3, opacity = 1, color = { 0.42, 0.52, 0.34 } }
local soil = sim:material {
  "topsoil",
  youngs_modulus = 2e7,
  friction_angle = p.friction_angle,
  cohesion = 1e3,
  color = { 0.55, 0.38, 0.22 },
}
sim:add { shape = mound - terrain, material = soil }

sim:run { duration = 25, view = { azimuth = 55, elevation = 28 } }
print(("the soil has moved by %.1f, %.1f, %.1f m"):format(sim:read("displacement"):mean()))
