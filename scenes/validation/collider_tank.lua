-- A tank of colliders, off the grid's planes, reads the weight of its still water and keeps its
-- level, whether its walls are thick or thin.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local DX, DEPTH = 0.02, 0.2

---@param dimension integer
---@param thickness number
---@return number error
local function weigh(dimension, thickness)
  local function at(x, y) return mpm.vector { x, y, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0, 0), max = at(0.5, 0.5) }, dx = DX }
  local low, high, wall = at(0.093, 0.108), at(0.393, 0.45), at(thickness, thickness)
  local tank = sim:collider {
    shape = mpm.box { min = low - wall, max = high + wall }
      - mpm.box { min = low, max = high + at(0, 1) },
  }
  local filled = mpm.box { min = low, max = at(high.x, low.y + DEPTH) }
  sim:add { shape = filled, material = sim:material "water" }
  sim:advance(2)
  sim:advance(1)

  local totals = sim:totals()
  local weight = -tank.force.y / (9.81 * totals.mass) - 1
  local expected = totals.mass / 1000 / (high.x - low.x) ^ (dimension - 1)
  local level = 2 * (totals.center_of_mass.y - low.y) / expected - 1
  local line = "%dD, walls of %g cells: weight %+.2f%%, level %+.2f%%"
  print(line:format(dimension, thickness / DX, 100 * weight, 100 * level))
  return math.max(math.abs(weight), math.abs(level))
end

local worst = 0
for dimension = 2, mpm.quality(p.quality, { low = 2, high = 3 }) do
  worst = math.max(worst, weigh(dimension, 4 * DX), weigh(dimension, 0.1 * DX))
end
assert(worst < 0.02, "the weight and the level must be right within 2%")
