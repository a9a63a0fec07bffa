-- Rigid boxes fall into water: each floats as deep as its density says, and the last one sinks.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", solver = "mpm" }

local sim = mpm.simulation {
  solver = p.solver,
  domain = { min = { 0, 0, 0 }, max = { 1.2, 0.6, 0.45 } },
  dx = mpm.quality(p.quality, { low = 0.03, high = 0.0075 }),
}
local pool = mpm.box { min = { 0, 0, 0 }, max = { 1.2, 0.21, 0.45 } }
sim:add { shape = pool, material = sim:material "water", jitter = 0.5 }

local box = mpm.box { min = { -0.09, -0.05, -0.11 }, max = { 0.09, 0.05, 0.11 } }
for i, density in ipairs { 300, 500, 800, 2000 } do
  local paleness = 1.15 - 0.2 * i
  sim:collider {
    shape = box
      :rotate(10 * i, { 1, 2, (-1) ^ i })
      :translate { 0.28 * i - 0.1, 0.3 + 0.04 * i, 0.225 },
    density = density,
    friction = 0.3,
    color = { paleness, 0.75 * paleness, 0.4 * paleness },
  }
end

sim:run { duration = 3, view = { azimuth = 15, style = "liquid" } }
