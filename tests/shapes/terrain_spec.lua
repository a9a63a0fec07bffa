-- Terrains and long polygons, against a search of all their triangles and edges.
require "mpmrt.spec"
local mpm = require "mpmrt"
local probe = require "probe"

local V = mpm.vector

local function simulation(dimension, dx)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  return mpm.simulation { domain = { min = at(-32), max = at(32) }, dx = dx }
end

local function squared_from_segment(x, y, z, a, b)
  local ex, ey, ez = b[1] - a[1], b[2] - a[2], b[3] - a[3]
  x, y, z = x - a[1], y - a[2], z - a[3]
  local t = (x * ex + y * ey + z * ez) / math.max(ex * ex + ey * ey + ez * ez, 1e-30)
  t = math.min(math.max(t, 0), 1)
  return (x - t * ex) ^ 2 + (y - t * ey) ^ 2 + (z - t * ez) ^ 2
end

-- By the normal equations for the nearest point of the triangle's plane.
local function squared_from_triangle(x, y, z, a, b, c)
  local ux, uy, uz = b[1] - a[1], b[2] - a[2], b[3] - a[3]
  local vx, vy, vz = c[1] - a[1], c[2] - a[2], c[3] - a[3]
  local px, py, pz = x - a[1], y - a[2], z - a[3]
  local uu, vv = ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz
  local uv = ux * vx + uy * vy + uz * vz
  local pu, pv = px * ux + py * uy + pz * uz, px * vx + py * vy + pz * vz
  local s, t = (pu * vv - pv * uv) / (uu * vv - uv ^ 2), (pv * uu - pu * uv) / (uu * vv - uv ^ 2)
  if s >= 0 and t >= 0 and s + t <= 1 then
    return (px - s * ux - t * vx) ^ 2 + (py - s * uy - t * vy) ^ 2 + (pz - s * uz - t * vz) ^ 2
  end
  local from = squared_from_segment
  return math.min(from(x, y, z, a, b), from(x, y, z, b, c), from(x, y, z, c, a))
end

local MIN, MAX = { -11, -9, -6 }, { 12, 20, 7 }

-- Returns a terrain and its signed distance.
local function terrain(columns, rows, height)
  local heights, top, triangles = {}, {}, {}
  local function add(a, b, c, d)
    table.insert(triangles, { a, b, c })
    table.insert(triangles, { a, c, d })
  end
  local function under(at) return { at[1], MIN[2], at[3] } end
  local function add_wall(a, b) add(a, b, under(b), under(a)) end
  for j = 1, rows do
    heights[j], top[j] = {}, {}
    for i = 1, columns do
      local x = MIN[1] + (MAX[1] - MIN[1]) * (i - 1) / (columns - 1)
      local z = MIN[3] + (MAX[3] - MIN[3]) * (j - 1) / (rows - 1)
      heights[j][i] = height(x, z)
      top[j][i] = { x, heights[j][i], z }
      if i > 1 and j > 1 then add(top[j - 1][i - 1], top[j][i - 1], top[j][i], top[j - 1][i]) end
      if i > 1 and (j == 1 or j == rows) then add_wall(top[j][i - 1], top[j][i]) end
      if j > 1 and (i == 1 or i == columns) then add_wall(top[j - 1][i], top[j][i]) end
    end
  end
  add(MIN, under(top[1][columns]), under(MAX), under(top[rows][1]))

  local function is_inside(x, y, z)
    local u = (x - MIN[1]) / (MAX[1] - MIN[1]) * (columns - 1)
    local v = (z - MIN[3]) / (MAX[3] - MIN[3]) * (rows - 1)
    local i, j = math.floor(u) + 1, math.floor(v) + 1
    u, v = u % 1, v % 1
    if i < 1 or j < 1 or i >= columns or j >= rows or y < MIN[2] then return false end
    local corner = u > v and heights[j][i + 1] or heights[j + 1][i]
    local low, high = math.min(u, v), math.max(u, v)
    return y < (1 - high) * heights[j][i] + (high - low) * corner + low * heights[j + 1][i + 1]
  end
  return mpm.heightfield { min = MIN, max = MAX, heights = heights }, function(point)
    local x, y, z, least = point[1], point[2], point[3], math.huge
    for _, t in ipairs(triangles) do
      least = math.min(least, squared_from_triangle(x, y, z, t[1], t[2], t[3]))
    end
    return is_inside(x, y, z) and -math.sqrt(least) or math.sqrt(least)
  end
end

-- Returns a polygon and its signed distance. The winding number is a sum of angles.
local function polygon(count, corner)
  local points, corners = {}, {}
  for i = 1, count do
    local x, y = corner(2 * math.pi * i / count)
    points[i], corners[i] = { x, y }, { x, y, 0 }
  end
  return mpm.polygon { points = points }, function(point)
    local x, y, least, angle = point[1], point[2], math.huge, 0
    for i, a in ipairs(corners) do
      local b = corners[i % count + 1]
      local ax, ay, bx, by = a[1] - x, a[2] - y, b[1] - x, b[2] - y
      least = math.min(least, squared_from_segment(x, y, 0, a, b))
      angle = angle + math.atan(ax * by - ay * bx, ax * bx + ay * by)
    end
    return math.abs(angle) > math.pi and -math.sqrt(least) or math.sqrt(least)
  end
end

-- Within 4 cells, shaders must have the distance, and a normal that leads back to the surface. A
-- shell's normal leads to its middle, which is `depth` further.
local function assert_field(shape, distance, tolerance, depth)
  depth = depth or 0
  local box, points = shape:bounds(), {}
  local sim <close> = simulation(#box.min, 1)
  for i = 1, 200 do
    local x = {}
    for axis = 1, #box.min do
      x[axis] = box.min[axis] - 4 + (box.max[axis] - box.min[axis] + 8) * math.random()
    end
    points[i] = V(x)
  end
  local values, near = probe.region_at(sim, shape, points), 0
  for i, x in ipairs(points) do
    local nx, ny, nz, found = values:get(i)
    local expected, where = distance(x), ("at %s"):format(x)
    if math.abs(expected) > 4 then
      assert(found / expected > 0.999 and found / expected <= 1.2, where)
    else
      near = near + 1
      assert.near(expected, found, tolerance, where)
      local foot = x - V { nx, ny, #x == 3 and nz or nil } * (found + depth)
      assert.near(-depth, distance(foot), tolerance, where)
    end
  end
  assert.is_true(near > 60)
end

-- The host finds the surface of a shell by its own distances, to a hundredth of the spacing.
local function assert_host_distance(shape, distance)
  local sim <close> = simulation(#shape:bounds().min, 0.5)
  local points = probe.surface(sim, shape:shell(3), 100)
  assert.is_true(#points > 30)
  for i = 1, #points do
    assert.near(1.5, math.abs(distance(V { points:get(i) })), 0.04)
  end
end

describe("a terrain", function()
  before_each(function() math.randomseed(1) end)

  for name, case in pairs {
    hills = { 24, 14, function(x, z) return 3 * math.sin(x / 3) * math.cos(z / 2) end },
    spikes = { 21, 18, function() return 12 * math.random() - 4 end },
    cliffs = { 34, 6, function(x, z) return math.abs(x + z) < 4 and -9 or 8 end },
    ["one twisted cell"] = { 2, 2, function(x, z) return x * z / 12 end },
  } do
    it("of " .. name .. " has its distance, on the GPU and on the host", function()
      local shape, distance = terrain(table.unpack(case))
      assert_field(shape, distance, 1e-3)
      assert_host_distance(shape, distance)
    end)
  end

  it("keeps its distance when it is turned, scaled and made a shell", function()
    local shape, distance = terrain(12, 9, function(x, z) return 4 * math.sin(x) + z / 2 end)
    local turned = shape:rotate(90, { 1, 0, 0 }):scale(0.5):translate { 1, 2, 3 }
    local function moved(x) return distance { 2 * (x.x - 1), 2 * (x.z - 3), 2 * (2 - x.y) } / 2 end
    assert_field(turned, moved, 1e-3)
    assert_field(turned:shell(6), function(x) return math.abs(moved(x)) - 3 end, 1e-3, 3)
  end)

  it("less another fills a body with the volume between them", function()
    local function land(mound)
      local function heights(x, z)
        return 2 * math.sin(x / 2) + z / 3 + mound * (1 - (x * x + z * z) / 25)
      end
      return mpm.heightfield { min = { -8, -30, -8 }, max = { 8, 20, 8 }, heights = heights }
    end
    local sim <close> = simulation(3, 1)
    sim:add { shape = land(3) - land(0), material = sim:material { "sand", density = 1 } }
    local paraboloid = math.pi * 5 ^ 2 * 3 / 2
    assert.near(paraboloid, sim:totals().mass, 0.005 * paraboloid)
  end)
end)

describe("a box less a terrain", function()
  local level = mpm.heightfield { min = MIN, max = MAX, heights = { { 2, 2 }, { 2, 2 } } }

  it("has no surface on the floor and the walls that they share", function()
    local sim <close> = simulation(3, 1)
    local lake = mpm.box { min = MIN, max = MAX } - level
    local values = probe.region_at(sim, lake, { { 0, MIN[2], 0 }, { MAX[1], -1, 0 } })
    assert.near(11, select(4, values:get(1)), 1e-4)
    assert.near(3, select(4, values:get(2)), 1e-4)
  end)

  it("keeps its parts that are beside and under the terrain", function()
    local sim <close> = simulation(3, 1)
    local around = mpm.box { min = { -11, -11, -6 }, max = { 14, 3, 7 } } - level
    sim:add { shape = around, material = sim:material { "sand", density = 1 } }
    assert.near(13 * (25 * 14 - 23 * 11), sim:totals().mass, 1)
  end)
end)

describe("a long polygon", function()
  before_each(function() math.randomseed(1) end)

  local function around(radius, angle) return radius * math.cos(angle), radius * math.sin(angle) end
  for name, case in pairs {
    waves = { 1025, function(a) return around(9 + 2 * math.sin(7 * a) + math.sin(61 * a), a) end },
    spikes = { 256, function(a) return around(5 + 8 * math.random(), a) end },
    loops = { 333, function(a) return 10 * math.sin(3 * a + 1), 9 * math.sin(4 * a) end },
  } do
    it("of " .. name .. " has its distance, on the GPU and on the host", function()
      local shape, distance = polygon(table.unpack(case))
      assert_field(shape, distance, 0.004)
      assert_host_distance(shape, distance)
    end)
  end
end)
