-- A Bingham layer on an endless slope stands below its critical depth, and flows above it.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "bingham_slope",
  title = "Bingham layer on a slope",
  reference = "The critical depth is hc = yield_stress / (rho g sin a). A deeper layer's surface "
    .. "moves at rho g sin a (h - hc)^2 / (2 consistency).",
}

local SLOPE, DENSITY, CONSISTENCY, CRITICAL, DX = math.rad(20), 1500, 40, 0.05, 0.0025
local PULL = DENSITY * 9.81 * math.sin(SLOPE)

---@param depth number
---@return number speed of the top tenth
local function slide(depth)
  local sim <close> = case:simulation {
    domain = { min = { 0, 0 }, max = { 16 * DX, 0.12 } },
    dx = DX,
    gravity = { 9.81 * math.sin(SLOPE), -9.81 * math.cos(SLOPE) },
    walls = { xmin = "periodic", xmax = "periodic", ymin = "sticky" },
  }
  sim:add {
    shape = mpm.box { min = { 0, 0 }, max = { 1, depth } },
    material = sim:material {
      model = "herschel_bulkley",
      density = DENSITY,
      yield_stress = PULL * CRITICAL,
      consistency = CONSISTENCY,
    },
  }
  sim:advance(0.8)
  local top, speed = mpm.box { min = { -1, 0.9 * depth }, max = { 1, 1 } }, 0
  for _ = 1, 100 do -- over its elastic ringing
    sim:advance(0.002)
    local totals = sim:totals { shape = top }
    speed = speed + totals.momentum.x / totals.mass / 100
  end
  return speed
end

local curves = mpm.table { "depth / hc", "simulated", "exact" }
for _, share in ipairs { 0.7, 0.9, 1.2, 1.5, 2 } do
  local speed = 1000 * slide(share * CRITICAL)
  local exact = 1000 * PULL * (math.max(share - 1, 0) * CRITICAL) ^ 2 / (2 * CONSISTENCY)
  local name = ("speed at %g hc (mm/s)"):format(share)
  curves:add { share, speed, exact }
  if share < 1 then
    case:absolute(name, speed, 0, 0.3)
  else
    case:relative(name, speed, exact, 0.15)
  end
end
case:finish(curves, { y_label = "surface speed (mm/s)", style = { simulated = "points" } })
