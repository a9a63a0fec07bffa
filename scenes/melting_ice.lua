-- Ice cubes drop into warm water, and melt. Heat runs 400 times as fast as motion.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", warmth = 335, heat_speed = 400 }

local sim = mpm.simulation {
  domain = { min = { 0, 0 }, max = { 0.16, 0.14 } },
  dx = mpm.quality(p.quality, { low = 0.003, high = 0.0008 }),
  heat_speed = p.heat_speed,
}
sim:add {
  shape = mpm.box { min = { 0, 0 }, max = { 0.16, 0.07 } },
  material = sim:material { "water", thermal_expansion = 1.5e-4 },
  temperature = p.warmth,
}
local ice = sim:material { "ice", youngs_modulus = 2e5 }
local cube = mpm.box { min = { -0.014, -0.014 }, max = { 0.014, 0.014 } }
for i = 1, 3 do
  local place = { 0.045 * i - 0.01, 0.085 + 0.01 * i }
  sim:add { shape = cube:rotate(25 * i - 40):translate(place), material = ice }
end
sim:run { duration = 3, view = { color = "temperature", range = { 263, p.warmth } } }
