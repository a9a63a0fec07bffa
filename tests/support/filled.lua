-- Fills a shape in a simulation made to fit it, with the lattice at no special place.
local mpm = require "mpmrt"

-- Gives the volume that the particles stand for, and their positions.
return function(shape, dx)
  local box = shape:bounds()
  local margin = mpm.vector { 1.137 * dx, 1.371 * dx, #box.min == 3 and 1.713 * dx or nil }
  local domain = { min = box.min - margin, max = box.max + margin }
  local sim <close> = mpm.simulation { domain = domain, dx = dx }
  local body = sim:add { shape = shape, material = sim:material "water" }
  return body.count * (dx / 2) ^ #box.min, sim:read "position"
end
