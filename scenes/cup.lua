-- A cup with a wall far thinner than a cell pours water into a bowl.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 0.4, 0.36, 0.24 } },
  dx = mpm.quality(p.quality, { low = 0.008, high = 0.0025 }),
}

---@param bottom number
---@param top number
---@param radius number
---@return mpmrt.Shape
local function upright(bottom, top, radius)
  return mpm.cylinder { from = { 0.1, bottom, 0.12 }, to = { 0.1, top, 0.12 }, radius = radius }
end

local cup = sim:collider {
  shape = upright(0.169, 0.29, 0.046) - upright(0.17, 0.4, 0.045),
  pivot = { 0.145, 0.27, 0.12 },
  color = { 0.9, 0.95, 1 },
  opacity = 0.25,
}
local below = mpm.plane { point = { 0, 0.09, 0 }, normal = { 0, 1, 0 } }
local bowl = sim:collider {
  shape = mpm.sphere({ center = { 0.23, 0.105, 0.12 }, radius = 0.1 }):shell(0.002) * below,
  color = { 0.95, 0.6, 0.3 },
}
sim:add { shape = upright(0.17, 0.265, 0.045), material = sim:material "water", jitter = 0.5 }
local poured = sim:totals().mass

local tipped = math.rad(-110)
cup:move_to { rotation = { 0, 0, math.sin(tipped / 2), math.cos(tipped / 2) }, over = 1.6 }
sim:run { duration = 2.5, view = { azimuth = 15 } }
print(("the bowl bears %.2f N of %.2f N"):format(-bowl.force.y, 9.81 * poured))
