-- A weightless drop oscillates with Rayleigh's period, in empty space and in another liquid.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "drop",
  title = "Oscillating drop",
  reference = "In mode 2 the period is 2.5651 (2D) or 2.2214 (3D) times sqrt(rho R^3 / sigma). In "
    .. "another liquid, rho gains that one's density (2D): that curve is plotted and not checked, "
    .. "since the liquids cannot slip at their boundary as the formula has them. At rest, the "
    .. "pressure is Laplace's: sigma / R (2D) or twice that (3D).",
}

local RADIUS, SAMPLES = 0.005, 40

---@param sim mpmrt.Simulation
---@param count integer the first particles
---@return number the mean of x^2 - y^2, over R^2
local function elongation(sim, count)
  local positions, sum = sim:read "position", 0
  for i = 1, count do
    local x, y = positions:get(i)
    sum = sum + x * x - y * y
  end
  return sum / count / RADIUS ^ 2
end

---@param sim mpmrt.Simulation
---@return number Pa the pressure in the drop's middle, less that well outside it
local function pressure_jump(sim)
  local positions, pressures = sim:read "position", sim:read "pressure"
  local sums, counts = { 0, 0 }, { 0, 0 }
  for i = 1, #positions do
    local r = mpm.vector({ positions:get(i) }):length() / RADIUS
    local side = r < 0.6 and 1 or r > 1.4 and 2
    if side then
      sums[side], counts[side] = sums[side] + pressures:get(i), counts[side] + 1
    end
  end
  return sums[1] / counts[1] - sums[2] / math.max(counts[2], 1)
end

local curves = mpm.table { "time / Rayleigh's period", "2D", "3D", "2D, in oil" }

---@param dimension integer
---@param cells integer in the radius
---@param in_oil boolean
local function oscillate(dimension, cells, in_oil)
  local function at(x, y, z) return mpm.vector { x, y, dimension == 3 and z or nil } end
  local name = ("%dD%s"):format(dimension, in_oil and ", in oil" or "")
  local corner = 2.5 * RADIUS * at(1, 1, 1)
  local box = { min = -1 * corner, max = corner }
  local sim <close> = case:simulation { domain = box, dx = RADIUS / cells, gravity = at(0, 0, 0) }
  local water = sim:material { "water", surface_tension = 0.0728 }
  local oil = sim:material { "oil", viscosity = 1e-3, surface_tension = 0.032 }
  local tension = water.surface_tension - (in_oil and oil.surface_tension or 0)
  local density = water.density + (in_oil and oil.density or 0)
  local period = (dimension == 2 and 2.5651 or 2.2214) * math.sqrt(density * RADIUS ^ 3 / tension)

  local ball = mpm.sphere { center = at(0, 0, 0), radius = RADIUS }
  local function straining(x) return at(x.x, -x.y, 0) * (in_oil and 1 or 0.5) / period end
  local drop = sim:add { shape = ball, material = water, velocity = straining }
  if in_oil then sim:add { shape = mpm.box(box) - ball, material = oil } end

  local crossings, before = {}, 0
  for i = 1, 1.75 * SAMPLES do
    sim:advance(period / SAMPLES)
    local now = elongation(sim, drop.count)
    curves:add { ["time / Rayleigh's period"] = i / SAMPLES, [name] = now }
    if i > 1 and now * before < 0 then
      crossings[#crossings + 1] = sim.time - period / SAMPLES * now / (now - before)
    end
    before = now
  end
  local measured = #crossings >= 3 and crossings[3] - crossings[1] or math.huge
  -- The formula has the two liquids slip past each other, which they cannot do within a cell.
  if not in_oil then case:relative(name .. ": period (ms)", 1000 * measured, 1000 * period, 0.1) end

  sim.damping = 20 / period
  sim:advance(period / 2)
  local laplace = (dimension - 1) * tension / RADIUS
  case:relative(name .. ": pressure (Pa)", pressure_jump(sim), laplace, 0.1)
end

oscillate(2, 12, false)
if case.is_high then
  oscillate(3, 12, false)
  oscillate(2, 24, true)
end
case:finish(curves, { y_label = "mean of (x^2 - y^2) / R^2" })
