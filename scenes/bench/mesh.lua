-- What a mesh of 100,000 triangles costs: reading it, filling it, and baking its distance field.
-- Then the time to make a collider of a terrain and of a long polygon, which need no baking.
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

---@param title string
---@param far number[] the domain's far corner
---@param make fun(): mpmrt.Shape
local function time_collider(title, far, make)
  local top = mpm.vector(far)
  local scene <close> = mpm.simulation { domain = { min = top * 0, max = top }, dx = 1 }
  local begun = mpm.now()
  scene:collider { shape = make() }
  local made = mpm.now()
  local ball = mpm.sphere { center = top * 0.5, radius = 10 }
  scene:add { shape = ball, material = scene:material "sand" }
  scene:step()
  local times = "%s: a collider in %.2f s, and the first substep after %.2f s"
  print(times:format(title, made - begun, mpm.now() - begun))
end

time_collider("a terrain of 231 by 261 heights", { 260, 100, 230 }, function()
  local function heights(x, z)
    return 45 + 20 * math.sin(x / 30) * math.cos(z / 23) + 3 * math.sin(x / 3) * math.sin(z / 2)
  end
  local far = { 260, 100, 230 }
  return mpm.heightfield { min = { 0, 0, 0 }, max = far, heights = heights, samples = 261 }
end)

time_collider("a polygon of 4,000 points", { 260, 260 }, function()
  local points = {}
  for i = 1, 4000 do
    local angle = 2 * math.pi * i / 4000
    local radius = 50 + 8 * math.sin(7 * angle) + 2 * math.sin(131 * angle)
    points[i] = { 130 + radius * math.cos(angle), 75 + radius * math.sin(angle) }
  end
  return mpm.polygon { points = points }
end)
