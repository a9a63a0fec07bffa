-- A pool of ferrofluid grows spikes under a magnet. Drag the magnet with the mouse.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", magnetisation = 4e4 }

local sim = mpm.simulation {
  domain = { min = { 0, 0 }, max = { 0.2, 0.12 } },
  dx = mpm.quality(p.quality, { low = 0.001, high = 0.00022 }),
  walls = "sticky",
  magnetic_field = { 0, -7000 }, -- a little too weak to raise spikes alone
}
sim:add {
  shape = mpm.box { min = { 0, 0 }, max = { 0.2, 0.0125 } },
  material = sim:material { "ferrofluid", viscosity = 0.05, bulk_modulus = 2e4 },
  jitter = 0.2,
}
local magnet = sim:magnet {
  shape = mpm.box { min = { 0.065, 0.075 }, max = { 0.135, 0.115 } },
  magnetisation = { 0, -p.magnetisation },
}
magnet:move_to { position = magnet.position - { 0, 0.012 }, over = 0.3 }
sim:run { duration = 0.6 }
