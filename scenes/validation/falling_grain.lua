-- A grain falls through still air, which takes all the momentum that drag takes from the grain.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "falling_grain",
  title = "A grain in the air",
  reference = "It ends at the speed at which Schiller and Naumann's drag is its weight. "
    .. "The air gains what it loses, and each projection cuts the air's divergence by 1e4, or "
    .. "down to a float's rounding.",
}

local DENSITY, GRAVITY, AIR, VISCOSITY = 2650, 9.81, 1.204, 1.81e-5

---@param diameter number
---@return number
local function terminal_speed(diameter)
  local speed = 1
  for _ = 1, 200 do
    local reynolds = AIR * speed * diameter / VISCOSITY
    local coefficient = math.max(24 / reynolds * (1 + 0.15 * reynolds ^ 0.687), 0.44)
    speed = math.sqrt(4 * DENSITY * GRAVITY * diameter / (3 * AIR * coefficient))
  end
  return speed
end

---@param air mpmrt.Air
---@param cell number its size
---@return number divergence that the velocities, as floats, cannot show
local function rounding_in(air, cell)
  local velocities, fastest = air:read "velocity", 0
  for i = 1, #velocities do
    local x, y, z = velocities:get(i)
    fastest = math.max(fastest, math.abs(x) + math.abs(y) + math.abs(z or 0))
  end
  return 2 ^ -23 * fastest / cell
end

local SIZES = { 0.05, 0.3, 3 }
local curves = mpm.table { "time (s)", "0.05 mm", "0.3 mm", "3 mm" }
for dimension = 2, 3 do
  for _, millimetres in ipairs(SIZES) do
    local function at(x) return { x, x, dimension == 3 and x or nil } end
    local diameter, name = millimetres / 1000, ("%dD, %g mm: "):format(dimension, millimetres)
    local speed = terminal_speed(diameter)
    local side = 100 * speed ^ 2 / GRAVITY -- so that every case takes about as many steps
    local sim <close> = case:simulation {
      domain = { min = at(0), max = at(side) },
      dx = side / 16,
      walls = "periodic",
    }
    local air = sim:air {}
    sim:add {
      positions = { at(0.47 * side) },
      masses = { 1e-5 * AIR * side ^ dimension },
      material = sim:material { model = "dust", density = DENSITY, grain_size = diameter },
    }
    local worst = 0
    for _ = 1, 24 do
      sim:advance(speed / GRAVITY / 4)
      local left = air.divergence_error - rounding_in(air, side / air.cells.x)
      worst = math.max(worst, left / air.divergence_before)
      local falling = -select(2, sim:read("velocity"):get(1))
      curves:add { ["time (s)"] = sim.time, [("%g mm"):format(millimetres)] = falling }
    end
    local grain = sim:totals()
    local lost = -GRAVITY * sim.time * grain.mass - grain.momentum.y
    case:relative(name .. "speed (m/s)", -grain.momentum.y / grain.mass, speed, 0.05)
    case:relative(name .. "the air's momentum (kg m/s)", air:totals().momentum.y, lost, 1e-3)
    case:absolute(name .. "divergence left over rounding", worst, 0, 1e-4)
  end
end
case:finish(curves, { log = "xy", y_label = "speed (m/s)", style = "points" })
