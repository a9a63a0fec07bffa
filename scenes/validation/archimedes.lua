-- Rigid boxes float at the depth that their density gives.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local DX, WIDTH, HEIGHT, POOL, SAMPLES = 0.025, 0.35, 0.2, 0.6, 120

---@param dimension integer
---@param density number
---@return number cells too deep
local function float(dimension, density)
  local function at(x, y) return mpm.vector { x, y, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0, 0), max = at(POOL, 0.6) }, dx = DX }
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
  return (level - bottom - density / 1000 * HEIGHT) / DX
end

local worst = 0
for dimension = 2, mpm.quality(p.quality, { low = 2, high = 3 }) do
  for _, density in ipairs { 300, 500, 800 } do
    local error = float(dimension, density)
    print(("%dD, density %d: %+.2f cells"):format(dimension, density, error))
    worst = math.max(worst, math.abs(error))
  end
end
assert(worst < 1, "each depth must be right within a cell")
