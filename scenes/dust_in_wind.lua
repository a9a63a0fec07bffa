-- Dust is poured into a wind, which winnows the fine grains from the coarse and whirls them behind
-- a wall.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", wind = 3 }

local sim = mpm.simulation {
  domain = { min = { 0, 0 }, max = { 4, 1.5 } },
  dx = mpm.quality(p.quality, { low = 0.02, high = 0.005 }),
  walls = { "open", ymin = 0.8 },
}
sim:air {
  dx = mpm.quality(p.quality, { low = 0.04, high = 0.0054 }),
  wind = { p.wind, 0 },
  sides = { xmin = "inflow" },
}
sim:collider { shape = mpm.box { min = { 1.5, -0.1 }, max = { 1.6, 0.45 } }, friction = 0.5 }

local GRAINS = {
  { size = 4e-4, color = { 0.45, 0.3, 0.15 } },
  { size = 1.5e-4, color = { 0.8, 0.55, 0.25 } },
  { size = 6e-5, color = { 0.75, 0.25, 0.15 } },
}
for i, grain in ipairs(GRAINS) do
  -- A particle stands for the few grains in its part of the air.
  local puff = { model = "dust", density = 2650, grain_size = grain.size, color = grain.color }
  local material, positions, masses = sim:material(puff), {}, {}
  for n = 1, math.floor(0.04 / sim.dx ^ 2) do
    local x, y = n * 0.7548777 % 1, n * 0.5698403 % 1
    positions[n], masses[n] = { 0.1 + 0.3 * x, 1.4 - 0.3 * (i - 1 + y) }, 0.5 * sim.dx ^ 2
  end
  sim:add { positions = positions, masses = masses, material = material }
end
sim:run { duration = 1.5 }
