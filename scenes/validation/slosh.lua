-- After seven seconds of violent sloshing, a liquid still has its volume.
local mpm = require "mpmrt"

local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 0.4, 0.8 } }, dx = 0.01 }
sim:add {
  shape = mpm.box { min = { 0, 0 }, max = { 0.16, 0.4 } },
  material = sim:material { model = "fluid", bulk_modulus = 1000 * 25 ^ 2, viscosity = 1 },
}
sim:advance(7)

local level, expected = 2 * sim:totals().center_of_mass.y, 0.16
print(
  ("level %.4f m, expected %.4f m: %+.2f%%"):format(level, expected, 100 * (level / expected - 1))
)
assert(math.abs(level / expected - 1) < 0.05, "the level must be right within 5%")
