-- A cup with a wall far thinner than a cell pours water into a dish.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm" }

local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0, 0 }, max = { 0.36, 0.32, 0.24 } },
  dx = mpm.quality(p.quality, { low = 0.008, high = 0.0025 }),
}

---@param x number
---@param bottom number
---@param top number
---@param radius number
---@return mpmrt.Shape
local function upright(x, bottom, top, radius)
  return mpm.cylinder { from = { x, bottom, 0.12 }, to = { x, top, 0.12 }, radius = radius }
end

local cup = sim:collider {
  shape = upright(0.12, 0.089, 0.2, 0.046) - upright(0.12, 0.09, 1, 0.045),
  pivot = { 0.165, 0.19, 0.12 },
  color = { 0.9, 0.95, 1 },
  opacity = 0.25,
}
local dish = sim:collider {
  shape = upright(0.24, 0.01, 0.085, 0.102) - upright(0.24, 0.012, 1, 0.1),
  color = { 0.95, 0.6, 0.3 },
}
sim:add { shape = upright(0.12, 0.09, 0.18, 0.045), material = sim:material "water", jitter = 0.5 }
local poured = sim:totals().mass

local tipped = math.rad(-110)
cup:move_to { rotation = { 0, 0, math.sin(tipped / 2), math.cos(tipped / 2) }, over = 2.2 }
sim:run { duration = 3, view = { azimuth = 15, style = "liquid" } }
print(("the dish bears %.2f N of %.2f N"):format(-dish.force.y, 9.81 * poured))
