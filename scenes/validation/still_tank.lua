-- A tank of water stays at rest.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "still_tank",
  title = "A tank at rest",
  reference = "The level that the water was filled to, at the worst of 50 times in 10 s.",
}

local DEPTH, WIDTH, DX = 0.2, 0.2, 0.02
local curves = mpm.table { "time (s)", "2D", "3D", "filled to" }

for _, dimension in ipairs(case:dimensions()) do
  local function at(x, y) return { x, y, dimension == 3 and x or nil } end
  local sim <close> = case:simulation { domain = { min = at(0, 0), max = at(WIDTH, 0.3) }, dx = DX }
  local pool = mpm.box { min = at(0, 0), max = at(WIDTH, DEPTH) }
  sim:add { shape = pool, material = sim:material "water" }
  local name, worst, totals = dimension .. "D", DEPTH, sim:totals()
  for _ = 1, 50 do
    sim:advance(0.2)
    totals = sim:totals()
    local level = 2 * totals.center_of_mass.y
    worst = math.abs(level - DEPTH) > math.abs(worst - DEPTH) and level or worst
    curves:add { ["time (s)"] = sim.time, [name] = level, ["filled to"] = DEPTH }
  end
  local speed = math.sqrt(2 * totals.kinetic_energy / totals.mass)
  case:relative(name .. ": level (m)", worst, DEPTH, 0.02)
  case:absolute(name .. ": RMS speed over sqrt(g h)", speed / math.sqrt(9.81 * DEPTH), 0, 0.02)
end
case:finish(curves, { y_label = "twice the height of the centre (m)" })
