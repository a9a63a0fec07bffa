-- Drops a mesh as jelly: mpmrt mesh_drop file=bunny.obj, with up=z for a file from CAD.
local mpm = require "mpmrt"
local p = mpm.params { file = "", up = "y", quality = "auto", stiffness = 1e5 }

local function linked_rings()
  local ring = mpm.torus { center = { 0, 0, 0 }, radius = 1, tube = 0.35 }
  return ring + ring:rotate(90, { 1, 0, 0 }):translate { 1, 0, 0 }
end

assert(p.up == "y" or p.up == "z", "up must be y or z")
local shape = p.file == "" and linked_rings() or mpm.mesh(p.file)
if p.up == "z" then shape = shape:rotate(-90, { 1, 0, 0 }) end
shape = shape:rotate(12, { 1, 0, 2 }):fit { min = { 0.2, 0.3, 0.2 }, max = { 0.8, 0.9, 0.8 } }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } },
  dx = mpm.quality(p.quality, { low = 1 / 48, high = 1 / 160 }),
  walls = 0.5,
}
sim:add { shape = shape, material = sim:material { "jelly", youngs_modulus = p.stiffness } }

sim:run { duration = 2 }
