-- Cubes of jelly tumble into water: the light ones float, and the heavy one sinks.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", stiffness = 3e4 }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 1, 0.7, 0.5 } },
  dx = mpm.quality(p.quality, { low = 1 / 32, high = 1 / 128 }),
}
local pool = mpm.box { min = { 0, 0, 0 }, max = { 1, 0.2, 0.5 } }
sim:add { shape = pool, material = sim:material "water", jitter = 0.5 }

local CUBES = {
  {
    center = { 0.22, 0.38, 0.28 },
    density = 400,
    color = { 0.95, 0.75, 0.15 },
    spin = { 3, 0, 4 },
  },
  {
    center = { 0.5, 0.55, 0.22 },
    density = 600,
    color = { 0.88, 0.22, 0.33 },
    spin = { -4, 2, 0 },
  },
  {
    center = { 0.78, 0.46, 0.3 },
    density = 1400,
    color = { 0.3, 0.72, 0.35 },
    spin = { 0, 3, -5 },
  },
}
local HALF = mpm.vector { 0.08, 0.08, 0.08 }
for _, cube in ipairs(CUBES) do
  sim:add {
    shape = mpm.box { min = cube.center - HALF, max = cube.center + HALF },
    material = sim:material {
      "jelly",
      density = cube.density,
      youngs_modulus = p.stiffness,
      color = cube.color,
    },
    velocity = function(position) return mpm.vector(cube.spin):cross(position - cube.center) end,
  }
end

sim:run { duration = 2.5, view = { style = "liquid" } }
