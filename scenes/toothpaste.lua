-- A plunger squeezes striped toothpaste onto a brush, where it keeps its shape.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 0.09, 0.066, 0.04 } },
  dx = mpm.quality(p.quality, { low = 0.002, high = 0.0007 }),
}
local X, Z, BORE, MOUTH = 0.02, 0.02, 0.009, 0.0045

---@param bottom number
---@param top number
---@param radius number
---@return mpmrt.Shape
local function upright(bottom, top, radius)
  return mpm.cylinder { from = { X, bottom, Z }, to = { X, top, Z }, radius = radius }
end

local barrel = mpm.capsule { from = { X, 0.034, Z }, to = { X, 1, Z }, radius = BORE }
local hollow = barrel + upright(0.02, 0.034, MOUTH)
local tube = upright(0.022, 0.06, BORE + 0.004) - hollow
sim:collider { shape = tube, color = { 0.92, 0.92, 0.95 }, opacity = 0.25 }
local plunger = sim:collider { shape = upright(0.054, 0.1, BORE + 0.001), opacity = 0.5 }
local brush = sim:collider {
  shape = mpm.box { min = { -0.06, 0.002, 0.008 }, max = { 0.028, 0.01, 0.032 } },
  sticky = true,
  color = { 0.3, 0.45, 0.85 },
}

local paste = sim:material "toothpaste"
local STRIPES = { { 0.96, 0.96, 0.96 }, paste.color, { 0.96, 0.96, 0.96 }, { 0.85, 0.2, 0.25 } }
sim:add {
  shape = hollow * upright(0.022, 0.054, 1),
  material = paste,
  vary = {
    color = function(at)
      return STRIPES[math.floor(math.atan(at.z - Z, at.x - X) * 4 / math.pi) % 4 + 1]
    end,
  },
}

-- The brush keeps pace with the paste that leaves the mouth.
local PUSH, SECONDS = 0.018, 1.2
plunger:move_to { position = plunger.position - { 0, PUSH, 0 }, over = SECONDS }
local pace = 0.75 * PUSH / SECONDS * (BORE / MOUTH) ^ 2
sim:run {
  duration = 1.6,
  view = { azimuth = 15 },
  on_frame = function()
    brush.velocity = { (sim.time > 0.2 and sim.time < 1.45) and pace or 0, 0, 0 }
  end,
}
