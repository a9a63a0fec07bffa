-- Rigid boxes float at the depth that their density gives.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "archimedes",
  title = "Floating boxes",
  reference = "Archimedes: the draught is the box's height times its density over the water's.",
}

local DX, WIDTH, HEIGHT, POOL, SAMPLES = 0.025, 0.35, 0.2, 0.6, 120

---@param dimension integer
---@param density number
---@return number cells the draught
local function float(dimension, density)
  local function at(x, y) return mpm.vector { x, y, dimension == 3 and x or nil } end
  local sim <close> = case:simulation { domain = { min = at(0, 0), max = at(POOL, 0.6) }, dx = DX }
  local low = at((POOL - WIDTH) / 2, 0.21)
  local shape = mpm.box { min = low, max = low + at(WIDTH, HEIGHT) }
  local box = sim:collider { shape = shape, density = density }
  local pool = mpm.box { min = at(0, 0), max = at(POOL, 0.3) }
  sim:add { shape = pool, material = sim:material "water" }
  sim:advance(2)
  local bottom = 0
  for _ = 1, SAMPLES do
    sim:advance(2 / SAMPLES)
    bottom = bottom + (box.position.y - HEIGHT / 2) / SAMPLES
  end
  local level = (sim:totals().mass + box.mass) / 1000 / POOL ^ (dimension - 1)
  return (level - bottom) / DX
end

local curves = mpm.table { "density (kg/m^3)", "simulated", "exact" }
for _, dimension in ipairs(case:dimensions()) do
  for _, density in ipairs { 300, 500, 800 } do
    local draught, exact = float(dimension, density), density / 1000 * HEIGHT / DX
    curves:add { density, draught, exact }
    case:absolute(
      ("%dD, density %d: draught (cells)"):format(dimension, density),
      draught,
      exact,
      1
    )
  end
end
case:finish(curves, { y_label = "draught (cells)", style = { simulated = "points" } })
