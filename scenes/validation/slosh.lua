-- After seven seconds of violent sloshing, a liquid still has its volume.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "slosh",
  title = "Volume after sloshing",
  reference = "The level that the liquid's volume gives in its tank.",
}

local sim = case:simulation { domain = { min = { 0, 0 }, max = { 0.4, 0.8 } }, dx = 0.01 }
sim:add {
  shape = mpm.box { min = { 0, 0 }, max = { 0.16, 0.4 } },
  material = sim:material { model = "fluid", bulk_modulus = 1000 * 25 ^ 2, viscosity = 1 },
}

local curves = mpm.table { "time (s)", "simulated", "at rest" }
for i = 0, 140 do
  sim:advance(i / 20 - sim.time)
  curves:add { sim.time, 2 * sim:totals().center_of_mass.y, 0.16 }
end
case:relative("level (m)", curves:row(#curves).simulated, 0.16, 0.05)
case:finish(curves, { y_label = "twice the height of the centre (m)" })
