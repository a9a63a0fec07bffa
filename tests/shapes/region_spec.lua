-- What shaders see of a shape, against formulas. Lengths are in cells.
require "mpmrt.spec"
local meshes = require "support.meshes"
local mpm = require "mpmrt"
local probe = require "probe"

local V = mpm.vector

local function simulation(dimension)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  return mpm.simulation { domain = { min = at(-32), max = at(32) }, dx = 1 }
end

local function length(v) return v:length() end

local function box_distance(half)
  return function(x)
    local outside, most = 0, -math.huge
    for axis = 1, #x do
      local beyond = math.abs(x[axis]) - half[axis]
      outside, most = outside + math.max(beyond, 0) ^ 2, math.max(most, beyond)
    end
    return most > 0 and math.sqrt(outside) or most
  end
end

local function gradient(distance, x, step)
  local slope = {}
  for axis = 1, #x do
    local way = { 0, 0, #x == 3 and 0 or nil }
    way[axis] = step
    slope[axis] = (distance(x + way) - distance(x - way)) / (2 * step)
  end
  return V(slope)
end

-- Points about the shape, of which two thirds have been moved to near its surface.
local function scatter(shape, distance)
  math.randomseed(1)
  local box, points = shape:bounds(), {}
  for i = 1, 6000 do
    local x = {}
    for axis = 1, #box.min do
      local low, high = math.max(box.min[axis], -30) - 8, math.min(box.max[axis], 30) + 8
      x[axis] = low + (high - low) * math.random()
    end
    x = V(x)
    local height = (math.random() - 0.5) * (i % 3 == 0 and 0.6 or 8)
    points[i] = i % 3 == 1 and x or x + gradient(distance, x, 1e-6) * (height - distance(x))
  end
  return points
end

-- The normal counts wherever it is the same within `tolerance` of the point.
local function assert_region(shape, distance, tolerance)
  local sim <close> = simulation(#shape:bounds().min)
  local points = scatter(shape, distance)
  local values, normals = probe.region_at(sim, shape, points), 0
  for i, x in ipairs(points) do
    local nx, ny, nz, found = values:get(i)
    local expected, where = distance(x), ("at %s"):format(x)
    local slope = gradient(distance, x, 2 * tolerance)
    if math.abs(expected) > 4 then
      assert(found / expected > 0 and found / expected <= 1.2, where)
    elseif math.abs(found - expected) > tolerance then
      error(("the distance %s is %g, and not %g"):format(where, found, expected))
    elseif length(slope) > 0.9999 and math.abs(expected) < 2 then
      normals = normals + 1
      assert(V({ nx, ny, #x == 3 and nz or nil }):dot(slope) > 0.97, "the normal " .. where)
    end
  end
  assert.is_true(normals > 1000)
end

local function ball(radius)
  return function(x) return length(x) - radius end
end

local function wall(distance, thickness)
  return function(x) return math.abs(distance(x)) - thickness / 2 end
end

local function box_mesh(half) return meshes.box(V(half) * -1, half) end

describe("a region", function()
  it("of each primitive has its distance", function()
    local function off_y(x) return math.sqrt(x.x ^ 2 + x.z ^ 2) end
    local rod = { from = { 0, -5, 0 }, to = { 0, 5, 0 }, radius = 3 }
    assert_region(
      mpm.box { min = { -5, -6, -7 }, max = { 5, 6, 7 } },
      box_distance { 5, 6, 7 },
      1e-4
    )
    assert_region(
      mpm.sphere({ center = { 0, 0 }, radius = 9 }):shell(0.1),
      wall(ball(9), 0.1),
      1e-4
    )
    assert_region(
      mpm.cylinder(rod),
      function(x) return box_distance { 3, 5 } { off_y(x), x.y } end,
      1e-4
    )
    assert_region(
      mpm.capsule(rod),
      function(x) return length(V { off_y(x), math.max(math.abs(x.y) - 5, 0) }) - 3 end,
      1e-4
    )
    assert_region(
      mpm.torus { center = { 0, 0, 0 }, radius = 8, tube = 2 },
      function(x) return length(V { off_y(x) - 8, x.y }) - 2 end,
      1e-4
    )
    assert_region(
      mpm.plane { point = { 0, 5 }, normal = { 3, 4 } },
      function(x) return 0.6 * x.x + 0.8 * x.y - 4 end,
      1e-4
    )
  end)

  it("of a coarse mesh is exact, however it has been moved", function()
    local moved =
      mpm.mesh(box_mesh { 2.5, 3, 4 }):scale(2):rotate(30, { 0, 0, 1 }):translate { 1, 2, 3 }
    local cos, sin, distance = math.sqrt(0.75), 0.5, box_distance { 5, 6, 8 }
    assert_region(moved, function(x)
      x = x - { 1, 2, 3 }
      return distance { cos * x.x + sin * x.y, cos * x.y - sin * x.x, x.z }
    end, 0.011)
  end)

  it("gives a face's own normal to points that lie in it", function()
    local sim <close> = simulation(3)
    local points = {}
    for i = 0, 80 do
      points[i + 1] = { i % 9 - 4, 5, i // 9 - 4 }
    end
    local values = probe.region_at(sim, mpm.mesh(box_mesh { 5, 5, 5 }), points)
    assert.array_near(
      { { 0, 1, 0, 0 }, { 0, 1, 0, 0 } },
      { { values:min() }, { values:max() } },
      1e-5
    )
  end)

  for _, rows in ipairs { 48, 160 } do
    it(("keeps a wall of a tenth of a cell between spheres of %d rows"):format(rows), function()
      local hollow =
        meshes.join(meshes.sphere(15.05, rows), meshes.flipped(meshes.sphere(14.95, rows)))
      assert_region(mpm.mesh(hollow), wall(ball(15), 0.1), 0.03)
    end)
  end

  it("keeps such a wall at the corners of a box", function()
    local hollow = meshes.join(box_mesh { 3.1, 4.1, 5.1 }, meshes.flipped(box_mesh { 3, 4, 5 }))
    local outer, inner = box_distance { 3.1, 4.1, 5.1 }, box_distance { 3, 4, 5 }
    assert_region(mpm.mesh(hollow), function(x) return math.max(outer(x), -inner(x)) end, 0.011)
  end)

  it("of a mesh's shell is thin or thick", function()
    local sphere = mpm.mesh(meshes.sphere(10, 48))
    assert_region(sphere:shell(0.1), wall(ball(10), 0.1), 0.03)
    assert_region(sphere:shell(9), wall(ball(10), 9), 0.03)
  end)

  it("of an open mesh has no inside, and ends at its rim", function()
    local bowl = mpm.mesh(meshes.sphere(10, 64, 0.5))
    assert.is_true(bowl.open)
    assert_region(bowl, function(x)
      if x.y < 0 then return math.abs(length(x) - 10) end
      return length(V { math.sqrt(x.x ^ 2 + x.z ^ 2) - 10, x.y })
    end, 0.03)
    local sheet = meshes.patch(90, 90, function(u, v) return { 12 * u - 6, 0, 12 * v - 6 } end)
    assert_region(mpm.mesh(sheet), box_distance { 6, 0, 6 }, 0.03)
  end)

  it("of a mesh is baked to the same bits each time", function()
    local sim <close> = simulation(3)
    local points = scatter(mpm.sphere { center = { 0, 0, 0 }, radius = 5 }, ball(5))
    local function bake() return probe.region_at(sim, mpm.mesh(meshes.sphere(5, 24)), points) end
    assert.is_true(bake():bytes() == bake():bytes())
  end)

  it("of a mesh with a pinhole is solid", function()
    local punctured = meshes.sphere(10, 48)
    table.remove(punctured.triangles, 300)
    local shape = mpm.mesh(punctured)
    local sim <close> = simulation(3)
    assert.is_false(shape.open)
    assert.near(-2, select(4, probe.region_at(sim, shape, { { 8, 0, 0 } }):get(1)), 0.03)
  end)

  it("of parts that overlap is their union, with no normal to a buried face", function()
    local cross = mpm.mesh(meshes.join(box_mesh { 9, 3, 3 }, box_mesh { 2, 8, 2 }))
    local a, b = box_distance { 9, 3, 3 }, box_distance { 2, 8, 2 }
    assert_region(cross, function(x) return math.min(a(x), b(x)) end, 0.011)
  end)

  it("of a polygon has its distance, with few corners or many", function()
    local square = { { -5, -6 }, { -5, 6 }, { 5, 6 }, { 5, -6 } }
    local circle = {}
    for i = 1, 500 do
      circle[i] = { 12 * math.cos(i * math.pi / 250), 12 * math.sin(i * math.pi / 250) }
    end
    assert_region(mpm.polygon { points = square }, box_distance { 5, 6 }, 1e-4)
    assert_region(mpm.polygon { points = circle }, ball(12), 0.03)
  end)

  it("of points is the balls about them", function()
    for _, far in ipairs { V { 7, 1 }, V { 7, 1, -2 } } do
      local shape = mpm.points { positions = { far, far * -1 }, radius = 3 }
      assert_region(
        shape,
        function(x) return math.min(length(x - far), length(x + far)) - 3 end,
        0.011
      )
    end
  end)

  it("of a heightfield has the distance from its slope", function()
    local function slope(x, z) return 0.25 * x - 0.5 * z end
    local ground =
      mpm.heightfield { min = { -20, -30, -20 }, max = { 20, 20, 20 }, heights = slope }
    local sim <close> = simulation(3)
    local values = probe.region_at(sim, ground, { { 4, 2, 0 }, { -3, -4, 3 } })
    local across = math.sqrt(1 + 0.25 ^ 2 + 0.5 ^ 2)
    for row, above in ipairs { 1, -1.75 } do
      for i, expected in ipairs { -0.25, 1, 0.5, above } do
        assert.near(expected / across, (select(i, values:get(row))), 1e-4)
      end
    end
  end)

  it("of a user's GLSL has its distance, also beside another with the same names", function()
    local function sphere(radius)
      local glsl = "const float r = %g; float distance_to(vecd x) { return length(x) - r; }"
      return mpm.sdf { glsl = glsl:format(radius), min = { -20, -20, -20 }, max = { 20, 20, 20 } }
    end
    assert_region((sphere(5.025) - sphere(4.975)):scale(2), wall(ball(10), 0.1), 1e-3)
  end)
end)
