-- A fuse burns its way to a charge in a concrete wall, and the blast breaks the wall. It
-- plays in slow motion.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", energy = 3000 }

local sim = mpm.simulation {
  domain = { min = { 0, 0 }, max = { 3, 2 } },
  dx = mpm.quality(p.quality, { low = 0.025, high = 0.008 }),
  walls = { "open", ymin = 0.6 },
  heat_speed = 80,
  soften = true,
}
local HOLE = mpm.vector { 1.75, 0.3 }
local charge = mpm.sphere { center = HOLE, radius = 0.07 }
local cord = mpm.capsule { from = { 1, 0.02 }, to = { 1.45, 0.02 }, radius = 0.02 }
  + mpm.capsule { from = { 1.45, 0.02 }, to = HOLE, radius = 0.02 }
local wall = mpm.box { min = { 1.5, 0 }, max = { 2, 1.4 } }

-- It bears the tension of reinforced concrete, so that it breaks into blocks and not into dust.
local concrete = sim:material { "concrete", fracture_stress = 1.5e7, fracture_energy = 700 }
sim:add { shape = wall - charge - cord, material = concrete, jitter = 0.3 }
sim:add {
  shape = charge,
  material = sim:material { "firework_powder", explosive_energy = p.energy },
}
sim:add {
  shape = cord - charge,
  material = sim:material "fuse",
  temperature = function(at) return at.x < 1.04 and 900 or 293.15 end,
}
sim:run { duration = 0.8, fps = 120 }
