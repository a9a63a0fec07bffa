-- A block of aluminium rods collapses to the heap that Bui and others measured, with no damping.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "granular_collapse",
  title = "Granular collapse",
  reference = "The final surface of a 0.2 x 0.1 m block of rods: Bui, Fukagawa, Sako and Ohno, "
    .. "Int. J. Numer. Anal. Meth. Geomech. 32 (2008), as carried by ewyser/ep2-3De.",
}

-- In mm.
-- stylua: ignore
local SURFACE = {
  { 0.12, 99.23 }, { 19.60, 99.28 }, { 39.84, 95.87 }, { 60.04, 89.00 }, { 80.27, 84.44 },
  { 100.08, 77.56 }, { 120.30, 72.23 }, { 140.13, 66.51 }, { 160.35, 61.57 }, { 180.16, 53.92 },
  { 199.98, 47.44 }, { 220.20, 42.49 }, { 240.79, 34.85 }, { 262.19, 30.67 }, { 282.02, 26.49 },
  { 302.24, 21.54 }, { 322.09, 18.90 }, { 342.31, 13.57 }, { 362.16, 10.93 }, { 382.40, 7.90 },
  { 402.24, 3.72 }, { 422.09, 2.24 }, { 442.35, 1.52 },
}
local DX = 0.004

---@param model string
---@return number[] heights in mm: the top of the highest particle near each measured point
local function collapse(model)
  local sim <close> = case:simulation {
    domain = { min = { 0, 0 }, max = { 0.6, 0.16 } },
    dx = DX,
    walls = { ymin = "sticky" },
  }
  sim:add {
    shape = mpm.box { min = { 0, 0 }, max = { 0.2, 0.1 } },
    material = sim:material {
      model = model,
      density = 2650,
      youngs_modulus = 0.84e6,
      poisson_ratio = 0.3,
      friction_angle = 19.8,
    },
  }
  sim:advance(1)
  local positions, heights = sim:read("position"):totable(), {}
  for i, point in ipairs(SURFACE) do
    heights[i] = 0
    for _, at in ipairs(positions) do
      if math.abs(at[1] - point[1] / 1000) < DX / 2 then
        heights[i] = math.max(heights[i], 1000 * (at[2] + DX / 4))
      end
    end
  end
  return heights
end

local curves = mpm.table { "x (mm)", "measured", "sand", "mohr_coulomb" }
local heights = { sand = collapse "sand", mohr_coulomb = collapse "mohr_coulomb" }
for i, point in ipairs(SURFACE) do
  curves:add { point[1], point[2], heights.sand[i], heights.mohr_coulomb[i] }
end
for _, model in ipairs { "sand", "mohr_coulomb" } do
  local squares = 0
  for i, point in ipairs(SURFACE) do
    squares = squares + (heights[model][i] - point[2]) ^ 2
  end
  case:absolute(model .. ": RMS gap (mm)", math.sqrt(squares / #SURFACE), 0, 4)
end
case:finish(curves, { y_label = "height (mm)", style = { measured = "points" } })
