-- No particle leaves a half-full shell a tenth of a cell thick that is shaken and spun for 5 s, and
-- the water keeps its volume. In 3D the shell is a mesh, which takes about an hour without a GPU.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "shaken_shell",
  title = "A shaken shell",
  reference = "No particle leaves, and the water settles to the depth that its volume gives.",
}

local DX, SPEED, SPIN, FREQUENCY, RINGS = 0.02, 1, 3, 2, 48
local RADIUS = 15 * DX
local curves = mpm.table { "time (s)", "2D", "3D", "the shell" }

-- Two spheres of triangles, the inner one facing inward.
local function hollow_mesh()
  local vertices, triangles = {}, {}
  for _, radius in ipairs { -RADIUS, RADIUS + 0.1 * DX } do
    local first = #vertices + 1
    for n = 0, 2 * RINGS * (RINGS + 1) - 1 do
      local ring, side = n // (2 * RINGS), n % (2 * RINGS)
      local u, v = math.pi * ring / RINGS, math.pi * side / RINGS
      local across = ring % RINGS == 0 and 0 or math.sin(u)
      vertices[first + n] = radius
        * mpm.vector { across * math.cos(v), math.cos(u), across * math.sin(v) }
      local a, b = first + n, first + n - side + (side + 1) % (2 * RINGS)
      if ring > 0 and ring < RINGS then triangles[#triangles + 1] = { a, b, a + 2 * RINGS } end
      if ring < RINGS - 1 then triangles[#triangles + 1] = { b, b + 2 * RINGS, a + 2 * RINGS } end
    end
  end
  return mpm.mesh { vertices = vertices, triangles = triangles }
end

-- How far below the centre the centroid of still water lies, by its share of half the cavity.
---@param dimension integer
---@param share number
---@return number
local function depth_of_centroid(dimension, share)
  local volume, moment, SLICES = 0, 0, 20000
  local half = dimension == 2 and math.pi / 2 or 2 * math.pi / 3
  for i = 1, SLICES do
    local y = (2 * i - 1) / SLICES - 1
    local slice = (dimension == 2 and 2 * math.sqrt(1 - y * y) or math.pi * (1 - y * y))
      * 2
      / SLICES
    slice = math.min(slice, share * half - volume)
    volume, moment = volume + slice, moment - y * slice
  end
  return RADIUS * moment / volume
end

---@param dimension integer
local function shake(dimension)
  local function at(x, y, z) return mpm.vector { x, y, dimension == 3 and z or nil } end
  local origin = at(0, 0, 0)
  local sim <close> =
    case:simulation { domain = { min = at(-0.5, -0.5, -0.5), max = at(0.5, 0.5, 0.5) }, dx = DX }
  local ring = mpm.sphere({ center = origin, radius = RADIUS + 0.05 * DX }):shell(0.1 * DX)
  local shell = sim:collider {
    shape = dimension == 3 and hollow_mesh() or ring,
    angular_velocity = dimension == 3 and { 0, 0.6 * SPIN, 0.8 * SPIN } or SPIN,
    friction = 0.2,
  }
  local lower = mpm.plane { point = origin, normal = at(0, 1, 0) }
  local water = mpm.sphere { center = origin, radius = RADIUS - 0.02 * DX } * lower
  sim:add { shape = water, material = sim:material "water" }
  local count, leaked = sim.count, 0
  for _ = 1, 5 * 60 do
    shell.velocity = at(math.cos(2 * math.pi * FREQUENCY * sim.time) > 0 and SPEED or -SPEED, 0, 0)
    sim:advance(1 / 60)
    local cavity = mpm.sphere { center = shell.position, radius = RADIUS + 0.05 * DX }
    leaked = math.max(leaked, count - sim:totals({ shape = cavity }).count)
    local farthest, positions = 0, sim:read "position"
    for i = 1, #positions, dimension == 3 and 7 or 1 do
      farthest = math.max(farthest, (shell.position - { positions:get(i) }):length())
    end
    curves:add { ["time (s)"] = sim.time, [dimension .. "D"] = farthest / DX, ["the shell"] = 15 }
  end

  shell.velocity, shell.angular_velocity, sim.damping = origin, 0 * shell.angular_velocity, 8
  sim:advance(1.5)
  local depth, share = shell.position.y - sim:totals().center_of_mass.y, 0.5
  while depth_of_centroid(dimension, share) > depth do
    share = share + 0.001
  end
  local half = dimension == 2 and math.pi / 2 * RADIUS ^ 2 or 2 * math.pi / 3 * RADIUS ^ 3
  case:absolute(dimension .. "D: particles that left", leaked, 0, 0)
  case:relative(dimension .. "D: volume (m^3)", share * half, count * (DX / 2) ^ dimension, 0.05)
end

for _, dimension in ipairs(case:dimensions()) do
  shake(dimension)
end
case:finish(curves, { y_label = "farthest particle from the centre (cells)" })
