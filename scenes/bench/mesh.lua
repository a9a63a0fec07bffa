-- What a mesh of 100,000 triangles costs: reading it, filling it, and baking its distance field.
local mpm = require "mpmrt"
local p = mpm.params { rings = 250, particles = 1e6 }

local RADIUS, TUBE, SIDES = 0.3, 0.15, 200

-- A torus with ripples, as a binary STL file.
local function write_mesh(path)
  local function vertex(ring, side)
    local u, v = 2 * math.pi * (ring % p.rings) / p.rings, 2 * math.pi * (side % SIDES) / SIDES
    local tube = TUBE * (1 + 0.05 * math.sin(9 * u) * math.sin(6 * v))
    local reach = RADIUS + tube * math.cos(v)
    return ("<fff"):pack(reach * math.sin(u), tube * math.sin(v), reach * math.cos(u))
  end
  local file <close> = assert(io.open(path, "wb"))
  local normal = ("\0"):rep(12)
  file:write(("<c80I4"):pack("", 2 * p.rings * SIDES))
  for i = 1, p.rings do
    for j = 1, SIDES do
      local near, far = vertex(i, j), vertex(i + 1, j + 1)
      file:write(normal, near, vertex(i + 1, j), far, "\0\0")
      file:write(normal, near, far, vertex(i, j + 1), "\0\0")
    end
  end
end

local reserved = os.tmpname()
local path = reserved .. ".stl"
write_mesh(path)

local sim = mpm.simulation {
  domain = { min = { -0.5, -0.2, -0.5 }, max = { 0.5, 0.2, 0.5 } },
  dx = 2 * (2 * math.pi ^ 2 * RADIUS * TUBE ^ 2 / p.particles) ^ (1 / 3),
}
local jelly = sim:material "jelly"

local started = mpm.now()
local mesh = mpm.mesh(path)
local loaded = mpm.now()
sim:add { shape = mesh, material = jelly }
sim:hash() -- so that no work is left in a queue
local filled = mpm.now()
sim:collider { shape = mesh, keep_particles = true } -- which bakes and measures it
local baked = mpm.now()
os.remove(path)
os.remove(reserved)

print(("a mesh of %d triangles, with %d particles:"):format(2 * p.rings * SIDES, sim.count))
print(
  ("read in %.2f s, filled in %.2f s, "):format(loaded - started, filled - loaded)
    .. ("baked in %.2f s: %.2f s in all"):format(baked - filled, baked - started)
)
