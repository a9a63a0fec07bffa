-- What colliders and emitters are told of a shape.
local meshes = require "support.meshes"
local mpm = require "mpmrt"
local probe = require "probe"

local MIN, MAX = { 1, 2, 3 }, { 9, 12, 15 }

local function simulation()
  return mpm.simulation { domain = { min = { -20, -20, -20 }, max = { 20, 20, 20 } }, dx = 1 }
end

local BRICK = [[
float distance_to(vecd x) {
    vec3 beyond = abs(x - vec3(5, 7, 9)) - vec3(4, 5, 6);
    return length(max(beyond, 0.0)) + min(largest(beyond), 0.0);
}]]

for name, make in pairs {
  box = function() return mpm.box { min = MIN, max = MAX } end,
  mesh = function() return mpm.mesh(meshes.box(MIN, MAX)) end,
  ["mesh of parts that overlap"] = function()
    return mpm.mesh(meshes.join(meshes.box(MIN, { 7, 12, 15 }), meshes.box({ 3, 2, 3 }, MAX)))
  end,
  heightfield = function()
    return mpm.heightfield { min = MIN, max = MAX, heights = { { 12, 12, 12 }, { 12, 12, 12 } } }
  end,
  sdf = function() return mpm.sdf { glsl = BRICK, min = { 0, 0, 0 }, max = { 10, 14, 16 } } end,
} do
  describe("a brick as a " .. name, function()
    it("has its volume, centroid and inertia, and is not thin", function()
      local sim <close> = simulation()
      local volume, centroid, inertia = probe.solid(sim, make())
      assert.near(960, volume, 5)
      assert.near(0, (centroid - { 5, 7, 9 }):length(), 0.02)
      for axis, squares in ipairs { 10 ^ 2 + 12 ^ 2, 8 ^ 2 + 12 ^ 2, 8 ^ 2 + 10 ^ 2 } do
        assert.near(1, inertia[axis] / (960 * squares / 12), 0.01)
      end
      assert.is_false(probe.is_thin(sim, make()))
    end)

    it("has points on its surface, with its corners, and a shadow", function()
      local sim <close> = simulation()
      local corners = 0
      for _, point in ipairs(probe.surface(sim, make(), 2000):totable()) do
        local faces = 0
        for axis = 1, 3 do
          local gap = math.min(point[axis] - MIN[axis], MAX[axis] - point[axis])
          faces = faces + (math.abs(gap) < 0.02 and 1 or 0)
        end
        assert.is_true(faces > 0)
        corners = corners + faces // 3
      end
      assert.is_true(corners >= 8)
      local points, area = probe.shadow(sim, make(), { 0, 1, 0 }, 0.5)
      assert.near(96, area, 1.5)
      assert.equal(96 * 4, #points)
      assert.near(7, select(2, points:mean()), 0.05)
    end)
  end)
end

describe("a thin mesh", function()
  it("is thin, and has the volume of its wall", function()
    local sim <close> = simulation()
    local hollow = meshes.join(meshes.sphere(8.05, 32), meshes.flipped(meshes.sphere(7.95, 32)))
    for _, shape in ipairs { mpm.mesh(hollow), mpm.mesh(meshes.sphere(8, 32)):shell(0.1) } do
      assert.is_true(probe.is_thin(sim, shape))
      assert.near(1, probe.solid(sim, shape) / (4 * math.pi * 64 * 0.1), 0.02)
    end
  end)

  it("that is open has no volume, but a shadow", function()
    local sim <close> = simulation()
    local sheet = mpm.mesh(meshes.patch(1, 1, function(u, v) return { 4 * u, 1, 6 * v } end))
    assert.is_true(probe.is_thin(sim, sheet))
    assert.equal(0, (probe.solid(sim, sheet)))
    assert.near(24, select(2, probe.shadow(sim, sheet, { 0, 1, 0 }, 0.5)), 0.3)
  end)
end)

describe("points", function()
  it("have the volume and the shadow of their balls", function()
    local sim <close> = simulation()
    local balls = mpm.points { positions = { { -5, 0, 0 }, { 5, 0, 0 } }, radius = 4 }
    assert.near(1, probe.solid(sim, balls) / (2 * 4 / 3 * math.pi * 64), 0.005)
    assert.near(1, select(2, probe.shadow(sim, balls, { 0, 0, 1 }, 0.5)) / (32 * math.pi), 0.01)
    assert.is_false(probe.is_thin(sim, balls))
  end)
end)
