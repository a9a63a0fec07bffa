-- Honey, water and oil start upside down, and sort themselves by density.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm" }

local WIDTH, LAYER = 0.4, 0.08
local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0 }, max = { WIDTH, 0.3 } },
  dx = mpm.quality(p.quality, { low = 0.0125, high = 0.002 }),
}

local TENSIONS = { oil = 0.032, water = 0.0728, honey = 0.06 }
local liquids = {}
for i, name in ipairs { "oil", "water", "honey" } do
  liquids[i] = sim:material { name, surface_tension = TENSIONS[name] }
  local layer = mpm.box { min = { 0, (i - 1) * LAYER }, max = { WIDTH, i * LAYER } }
  sim:add { shape = layer, material = liquids[i], jitter = 0.5 }
end

sim:run { duration = 10, view = { style = "liquid" } }
for _, liquid in ipairs(liquids) do
  local height = sim:totals({ material = liquid }).center_of_mass.y
  print(("%-6s %4.0f kg/m^3, centred at %.3f m"):format(liquid.name, liquid.density, height))
end
