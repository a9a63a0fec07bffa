-- A copper cylinder hits a wall at 190 m/s, and ends as Johnson and Cook measured it.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "taylor_bar",
  title = "Taylor bar",
  reference = "A cylinder of 25.4 x 7.62 mm ends 16.2 mm long and 13.6 mm across the foot: "
    .. "Johnson and Cook (1983), as carried by bbanerjee/HighRateExptData.",
}

local DX, LENGTH, RADIUS = 0.762e-3, 25.4e-3, 3.81e-3

-- A quarter of it, between planes of symmetry.
local sim = case:simulation {
  domain = { min = { 0, 0, 0 }, max = { 16 * DX, 40 * DX, 16 * DX } },
  dx = DX,
  gravity = { 0, 0, 0 },
  walls = { xmin = "roller", zmin = "roller" },
}
sim:add {
  shape = mpm.cylinder { from = { 0, 0, 0 }, to = { 0, LENGTH, 0 }, radius = RADIUS },
  material = sim:material {
    name = "copper",
    model = "metal",
    density = 8930,
    youngs_modulus = 117e9,
    poisson_ratio = 0.35,
    yield_stress = 157e6,
    hardening_modulus = 425e6,
  },
  velocity = { 0, -190, 0 },
}

-- The particles' middles lie inside the surface, so each measure is scaled by its value at first.
---@return number length
---@return number radius
local function extent()
  local positions, radius = sim:read "position", 0
  for i = 1, #positions do
    local x, _, z = positions:get(i)
    radius = math.max(radius, math.sqrt(x * x + z * z))
  end
  return select(2, positions:max()) - select(2, positions:min()), radius
end

local first_length, first_radius = extent()
local curves = mpm.table { "time (us)", "length", "foot", "measured length", "measured foot" }
local length, foot = 0, 0
for i = 0, 20 do
  sim:advance(i * 4e-6 - sim.time)
  local now, radius = extent()
  length, foot = 1000 * LENGTH * now / first_length, 2000 * RADIUS * radius / first_radius
  curves:add { ["time (us)"] = 4 * i, length = length, foot = foot }
end
curves:add { ["time (us)"] = 80, ["measured length"] = 16.2, ["measured foot"] = 13.6 }
case:relative("length (mm)", length, 16.2, 0.05)
case:relative("across the foot (mm)", foot, 13.6, 0.1)
case:finish(curves, { y_label = "mm" })
