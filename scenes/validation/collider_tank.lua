-- A tank of colliders, off the grid's planes, reads the weight of its still water and keeps its
-- level, whether its walls are thick or thin.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "collider_tank",
  title = "A tank of colliders",
  reference = "The water's weight, and the level that its volume gives.",
}

local DX, DEPTH = 0.02, 0.2
local curves = mpm.table { "tank", "weight", "level" }

---@param dimension integer
---@param thickness number
local function weigh(dimension, thickness)
  local function at(x, y) return mpm.vector { x, y, dimension == 3 and x or nil } end
  local sim <close> = case:simulation { domain = { min = at(0, 0), max = at(0.5, 0.5) }, dx = DX }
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
  local name = ("%dD, walls of %g cells"):format(dimension, thickness / DX)
  local weight, level = 9.81 * totals.mass, totals.mass / 1000 / (high.x - low.x) ^ (dimension - 1)
  local measured = 2 * (totals.center_of_mass.y - low.y)
  curves:add { name, 100 * (-tank.force.y / weight - 1), 100 * (measured / level - 1) }
  case:relative(name .. ": weight (N)", -tank.force.y, weight, 0.02)
  case:relative(name .. ": level (m)", measured, level, 0.02)
end

for _, dimension in ipairs(case:dimensions()) do
  weigh(dimension, 4 * DX)
  weigh(dimension, 0.1 * DX)
end
case:finish(curves, { y_label = "error (%)" })
