-- In an insulated glass, warm water melts ice, and very cold ice freezes water. No heat is lost.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "insulated_ice",
  title = "Heat through melting and freezing",
  reference = "The heat stays as it was, to 1e-4, and all ends at the melting point. Some has "
    .. "changed phase, but less than a calorimeter's balance, since other particles are part way.",
}

local MELTING = 273.15
local CASES = { { "melting", 263.15, 285 }, { "freezing", 150, 274 } }
local curves = mpm.table { "heat's time (s)", "melting", "freezing" }

for _, dimension in ipairs(case:dimensions()) do
  for _, about in ipairs(CASES) do
    local function at(x, y) return { x, y, dimension == 3 and x or nil } end
    local name, domain = about[1], { min = at(0, 0), max = at(0.04, 0.05) }
    local sim <close> = case:simulation { domain = domain, dx = 0.002, heat_speed = 1e4 }
    local ice, water = sim:material { "ice", youngs_modulus = 1e5 }, sim:material "water"
    local cube = mpm.box { min = at(0.008, 0.008), max = at(0.032, 0.028) }
    sim:add { shape = cube, material = ice, temperature = about[2] }
    local glass = mpm.box { min = at(0, 0), max = at(0.04, 0.03) }
    sim:add { shape = glass - cube, material = water, temperature = about[3] }

    local first, first_ice = sim:totals(), sim:totals({ material = ice }).mass
    local surplus = (first.mass - first_ice) * water.heat_capacity * (about[3] - MELTING)
      + first_ice * ice.heat_capacity * (about[2] - MELTING)
    for _ = 1, 20 do
      sim:advance(0.02)
      local share = sim:totals({ material = ice }).mass / first_ice
      curves:add { ["heat's time (s)"] = sim.time * sim.heat_speed, [name] = share }
    end
    name = ("%dD, %s: "):format(dimension, name)
    case:relative(name .. "heat (J)", sim:totals().heat, first.heat, 1e-4)
    case:relative(name .. "mass (kg)", sim:totals().mass, first.mass, 1e-6)
    case:absolute(name .. "temperature (K)", sim:read("temperature"):mean(), MELTING, 0.2)
    local melted = first_ice - sim:totals({ material = ice }).mass
    case:relative(name .. "melted (kg)", melted, surplus / ice.latent_heat, 0, 0.99)
  end
end
case:finish(curves, { y_label = "ice, as a share of the first", style = "points" })
