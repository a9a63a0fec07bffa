-- A nozzle lays a bead of toothpaste, which keeps its shape.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 0.09, 0.05, 0.05 } },
  dx = mpm.quality(p.quality, { low = 0.002, high = 0.0005 }),
  walls = { ymin = "sticky" },
}

-- The tube stays still, and the brush moves under it.
local brush = sim:collider {
  shape = mpm.box { min = { -0.06, 0.002, 0.013 }, max = { 0.03, 0.01, 0.037 } },
  sticky = true,
  velocity = { 0.05, 0, 0 },
  color = { 0.3, 0.45, 0.85 },
}

---@param bottom number
---@param top number
---@param radius number
---@return mpmrt.Shape
local function upright(bottom, top, radius)
  return mpm.cylinder { from = { 0.02, bottom, 0.025 }, to = { 0.02, top, 0.025 }, radius = radius }
end

sim:collider { shape = upright(0.0365, 0.05, 0.0055), color = { 0.92, 0.92, 0.95 } }
local nozzle = sim:emitter {
  shape = upright(0.033, 0.034, 0.004),
  material = sim:material "toothpaste",
  velocity = { 0, -0.075, 0 },
}

sim:run {
  duration = 1.5,
  view = { azimuth = 15 },
  on_frame = function(frame)
    if frame == 60 then nozzle:remove() end
    if frame == 70 then brush.velocity = { 0, 0, 0 } end
  end,
}
