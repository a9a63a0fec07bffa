-- A pool of ferrofluid in an upright field stays flat below a critical magnetisation, and grows
-- spikes above it.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "rosensweig",
  title = "Rosensweig's spikes",
  reference = "They grow where mu0 M^2 exceeds 2 (1 + 1 / (1 + chi)) sqrt(rho g sigma), and lie "
    .. "2 pi sqrt(sigma / (rho g)) apart: Cowley and Rosensweig (1967).",
}

local DENSITY, TENSION, CHI, GRAVITY = 1200, 0.025, 2, 9.81
local SPACING = 2 * math.pi * math.sqrt(TENSION / (DENSITY * GRAVITY))
local CRITICAL =
  math.sqrt(2 * (1 + 1 / (1 + CHI)) * math.sqrt(DENSITY * GRAVITY * TENSION) / (4e-7 * math.pi))
local CELLS, WAVES = 32, case.is_high and 10 or 4
local DX, WIDTH, DEPTH = SPACING / CELLS, WAVES * SPACING, SPACING / 2

-- Bumps at every wavelength from half the spacing up. The grid holds on to those of a quarter of a
-- cell even with no field, so these are higher.
---@return mpmrt.Shape
local function rough_pool()
  local points = { { 1.01 * WIDTH, -DX }, { -0.01 * WIDTH, -DX } }
  for i = -2, WAVES * CELLS + 2 do
    local height = DEPTH
    for n = 1, 2 * WAVES do
      height = height
        + 2 * DX / math.sqrt(WAVES) * math.sin(2 * math.pi * n * i / (WAVES * CELLS) + n * n)
    end
    points[#points + 1] = { i * DX, height }
  end
  return mpm.polygon { points = points }
end

---@param sim mpmrt.Simulation
---@return number[] heights of each column of two cells, over the mean depth, by the liquid in it
local function heights_of(sim)
  local positions, heights = sim:read "position", {}
  for column = 1, WAVES * CELLS // 2 do
    heights[column] = -DEPTH
  end
  for i = 1, #positions do
    local column = math.floor(positions:get(i) / (2 * DX)) % #heights + 1
    heights[column] = heights[column] + DX / 8
  end
  return heights
end

---@param heights number[]
---@return number amplitude
local function greatest_mode(heights)
  local greatest = 0
  for n = 1, 4 * WAVES do
    local a, b = 0, 0
    for i, height in ipairs(heights) do
      local angle = 2 * math.pi * n * i / #heights
      a, b = a + height * math.cos(angle), b + height * math.sin(angle)
    end
    greatest = math.max(greatest, 2 * math.sqrt(a * a + b * b) / #heights)
  end
  return greatest
end

-- Spikes differ in height, so the greatest mode need not be their number.
---@param heights number[]
---@return integer count of the rises from under the mean depth to a quarter over it
local function count_spikes(heights)
  local count, is_up = 0, true
  for i = 1, 2 * #heights do -- the first time round only finds the state at the periodic wall
    local height = heights[(i - 1) % #heights + 1]
    local was_up = is_up
    is_up = height > (was_up and 0 or DEPTH / 4)
    if is_up and not was_up and i > #heights then count = count + 1 end
  end
  return count
end

local curves = mpm.table { "x (mm)", "0.7", "1.4" }
for _, share in ipairs { 1.4, 0.7 } do
  local sim <close> = case:simulation {
    domain = { min = { 0, 0 }, max = { WIDTH, 2 * SPACING } },
    dx = DX,
    walls = { "sticky", xmin = "periodic", xmax = "periodic" },
    magnetic_field = { 0, share * CRITICAL * (1 + CHI) / CHI },
  }
  local fluid = sim:material {
    model = "fluid",
    density = DENSITY,
    viscosity = 0.2,
    bulk_modulus = 2e4,
    tensile_strength = 1e5,
    surface_tension = TENSION,
    susceptibility = CHI,
  }
  sim:add { shape = rough_pool(), material = fluid }
  local first = greatest_mode(heights_of(sim))
  sim:advance(0.2)
  local heights = heights_of(sim)
  local amplitude = greatest_mode(heights)
  for i, height in ipairs(heights) do
    curves:add { ["x (mm)"] = 2000 * DX * i, [tostring(share)] = 1000 * height }
  end
  if share < 1 then
    case:absolute("at 0.7, the greatest wave (m)", amplitude, 0, first / 2)
  else
    case:relative("at 1.4, the spacing (m)", WIDTH / count_spikes(heights), SPACING, 0.25)
    case:absolute("at 1.4, the wave's height over the spacing", 2 * amplitude / SPACING, 0.6, 0.4)
  end
end
case:finish(curves, { y_label = "height (mm)" })
