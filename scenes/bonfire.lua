-- A pile of logs burns, and its smoke rises and drifts. Heat runs 100 times as fast as motion.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", wind = 0.25 }

local sim = mpm.simulation {
  domain = { min = { -0.7, 0, -0.6 }, max = { 0.9, 2, 0.6 } },
  dx = mpm.quality(p.quality, { low = 0.04, high = 0.02 }),
  walls = { "open", ymin = 0.8 },
  heat_speed = 100,
}
sim:air {
  dx = mpm.quality(p.quality, { low = 0.06, high = 0.025 }),
  wind = { p.wind, 0, 0 },
  sides = { xmin = "inflow" },
  vorticity_confinement = 1,
  extinction = 1500,
}
local wood = sim:material { "firewood", youngs_modulus = 2e5, fibre_modulus = 0, grain_size = 0.1 }
for layer = 0, 2 do
  for side = -1, 1, 2 do
    local y, across = 0.05 + 0.1 * layer, side * (0.16 - 0.03 * layer)
    local log = mpm.cylinder { from = { -0.3, y, across }, to = { 0.3, y, across }, radius = 0.049 }
    sim:add {
      shape = log:rotate(90 * layer + 20, { 0, 1, 0 }),
      material = wood,
      temperature = function(at) return at.x ^ 2 + at.z ^ 2 < 0.04 and 1100 or 400 end,
    }
  end
end
sim:run { duration = 4, view = { elevation = 10 } }
