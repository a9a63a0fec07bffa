-- One end of a bar is held hot, and the heat spreads along it as Fourier's series says.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "heated_bar",
  title = "Conduction along a bar",
  reference = "With one end held and the other insulated, the share of the step still to come is "
    .. "the sum of 2 sin(k x) exp(-k^2 alpha t) / k, over k = (n + 1/2) pi / L.",
}

local COLD, HOT, CELLS, DIFFUSIVITY = 300, 400, 32, 1e-4

---@param x number m, of 1
---@param time number
---@return number kelvin
local function exact(x, time)
  local left = 0
  for n = 0, 200 do
    local k = (n + 0.5) * math.pi
    left = left + 2 / k * math.sin(k * x) * math.exp(-k * k * DIFFUSIVITY * time)
  end
  return HOT - (HOT - COLD) * left
end

-- Each holds x = 0 at HOT.
---@type table<string, fun(sim: mpmrt.Simulation, beyond: mpmrt.Shape)>
local ENDS = {
  wall = function(sim) sim.wall_temperature = { xmin = HOT } end,
  collider = function(sim, beyond) sim:collider { shape = beyond, temperature = HOT } end,
  heater = function(sim, beyond) sim:heater { shape = beyond, temperature = HOT } end,
}

local curves = mpm.table { "x (m)", "measured", "exact" }

---@param dimension integer
---@param held_by string
---@param is_moving boolean whether the solver runs too
---@return number error the worst at three times, in kelvin
local function conduct(dimension, held_by, is_moving)
  local function at(x, y) return { x, y, dimension == 3 and y or nil } end
  local sim <close> = case:simulation {
    domain = { min = at(held_by == "wall" and 0 or -0.11, 0), max = at(1, 0.125) },
    dx = 1 / CELLS,
    gravity = at(0, 0),
    heat_speed = 1e4,
  }
  local bar = sim:material { model = "fluid", conductivity = 100, heat_capacity = 1000 }
  local all = mpm.box { min = at(-1, 0), max = at(1, 1) }
  sim:add { shape = all, material = bar, temperature = COLD }
  ENDS[held_by](sim, mpm.plane { point = at(0, 0), normal = at(1, 0) })
  local worst, before = 0, 0
  for _, time in ipairs { 200, 1000, 4000 } do
    if is_moving then
      sim:advance((time - before) / sim.heat_speed)
    else
      sim:advance_heat(time - before)
    end
    before = time
    local positions, temperatures = sim:read "position", sim:read "temperature"
    for i = 1, #positions do
      local x, measured = math.max(positions:get(i), 0), temperatures:get(i)
      worst = math.max(worst, math.abs(measured - exact(x, time)))
      if is_moving and dimension == 2 and i % 8 == 0 then
        curves:add { ["x (m)"] = x, measured = measured, exact = exact(x, time) }
      end
    end
  end
  return worst
end

for dimension = 2, 3 do
  local function check(name, error)
    case:absolute(
      ("%dD, %s: worst error (K)"):format(dimension, name),
      error,
      0,
      0.02 * (HOT - COLD)
    )
  end
  check("by a wall, stepping", conduct(dimension, "wall", true))
  for _, held_by in ipairs { "wall", "collider", "heater" } do
    check("by a " .. held_by, conduct(dimension, held_by, false))
  end
end
case:finish(curves, { y_label = "temperature (K)", style = "points" })
