-- A solid at its melting point lies against a hot wall, and the melt advances as Stefan found.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "stefan",
  title = "Stefan's melting front",
  reference = "The front is at 2 l sqrt(alpha t), where l is 0.220016 at a Stefan number of 0.1, "
    .. "and 0.620063 at 1.",
}

local MELTING, LATENT, CAPACITY, DIFFUSIVITY = 273.15, 3.34e5, 4186, 1.4e-7
local LENGTH, CELLS = 0.02, 64

local curves = mpm.table { "sqrt(t)", "measured", "exact" }
for _, dimension in ipairs(case:dimensions()) do
  for _, known in ipairs { { 0.1, 0.220016 }, { 1, 0.620063 } } do
    local number, factor = known[1], 2 * known[2] * math.sqrt(DIFFUSIVITY)
    local function at(x, y) return { x, y, dimension == 3 and y or nil } end
    local domain = { min = at(0, 0), max = at(LENGTH, 2 * LENGTH / CELLS) }
    local sim <close> = case:simulation {
      domain = domain,
      dx = LENGTH / CELLS,
      wall_temperature = { xmin = MELTING + number * LATENT / CAPACITY },
    }
    local solid = sim:material {
      model = "elastic",
      conductivity = DIFFUSIVITY * 1000 * CAPACITY,
      heat_capacity = CAPACITY,
      melting_point = MELTING,
      latent_heat = LATENT,
    }
    sim:add { shape = mpm.box(domain), material = solid, temperature = MELTING }
    local before = 0
    for tenths = 1, 8 do
      local exact = LENGTH * tenths / 10
      local time = (exact / factor) ^ 2
      sim:advance_heat(time - before)
      before = time
      local front = LENGTH * (1 - sim:totals({ material = solid }).count / sim.count)
      curves:add { ["sqrt(t)"] = math.sqrt(time), measured = 1000 * front, exact = 1000 * exact }
      if tenths % 4 == 0 then
        local name = ("%dD, Stefan number %g, after %.0f s (m)"):format(dimension, number, time)
        case:relative(name, front, exact, 0.05)
      end
    end
  end
end
case:finish(curves, { y_label = "front (mm)", style = "points" })
