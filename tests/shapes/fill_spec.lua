local filled = require "support.filled"
local meshes = require "support.meshes"
local mpm = require "mpmrt"
local scenes = require "support.scenes"
local shell = require "support.shell"

local PI, BALL = math.pi, 4 / 3 * math.pi

local function assert_volume(expected, shape, dx)
  assert.near(1, filled(shape, dx or 0.07) / expected, 0.015)
end

local function assert_bounds(min, max, shape)
  assert.near(0, (shape:bounds().min - min):length() + (shape:bounds().max - max):length(), 1e-12)
end

local function ball(radius, x) return mpm.sphere { center = { x or 0, 0, 0 }, radius = radius } end

describe("a body fills the volume of", function()
  it("a capsule, a torus and a polygon that is concave", function()
    assert_volume(PI + BALL, mpm.capsule { from = { 0, 0, 0 }, to = { 0.6, 0.8, 0 }, radius = 1 })
    local torus = mpm.torus { center = { 1, 2, 3 }, axis = { 1, 1, 0 }, radius = 1, tube = 0.4 }
    assert_volume(2 * PI ^ 2 * 0.16, torus)
    assert_volume(
      3,
      mpm.polygon { points = { { 0, 0 }, { 2, 0 }, { 2, 2 }, { 1, 1 }, { 0, 2 } } },
      0.01
    )
  end)

  it("unions, differences, intersections and shells, of meshes too", function()
    local lens = 5 * PI / 12
    local mesh = mpm.mesh(meshes.sphere(1, 48))
    assert_volume(2 * BALL - lens, mesh + ball(1, 1))
    assert_volume(BALL - lens, ball(1, 1) - mesh)
    assert_volume(lens, mesh * mesh:translate { 1, 0, 0 })
    assert_volume(BALL / 2, ball(1) * mpm.plane { point = { 0, 0, 0 }, normal = { 1, 2, 3 } })
    assert_volume(BALL * (1.1 ^ 3 - 0.9 ^ 3), mesh:shell(0.2), 0.1)
  end)

  it("a mesh that is inside out, or has some faces flipped", function()
    assert_volume(BALL, mpm.mesh(meshes.flipped(meshes.sphere(1, 48))), 0.1)
    assert_volume(BALL, mpm.mesh(meshes.flipped(meshes.sphere(1, 48), 2)), 0.1)
  end)

  it("a mesh with holes, up to their rims", function()
    local sieve = meshes.sphere(1, 48)
    for i = #sieve.triangles, 1, -20 do
      table.remove(sieve.triangles, i)
    end
    assert_volume(BALL, mpm.mesh(sieve), 0.1)
    assert_volume(PI * 1.5 ^ 2 * (1 - 1.5 / 3), mpm.mesh(meshes.sphere(1, 48, 2 / 3)), 0.1)
  end)

  it("a mesh with a cavity, whichever way it faces as a whole", function()
    local hollow = meshes.join(meshes.sphere(1, 48), meshes.flipped(meshes.sphere(0.7, 48)))
    assert_volume(BALL * (1 - 0.7 ^ 3), mpm.mesh(hollow), 0.1)
    assert_volume(BALL * (1 - 0.7 ^ 3), mpm.mesh(meshes.flipped(hollow)), 0.1)
  end)

  it("parts that overlap, once, even if one is inside out", function()
    local other = meshes.flipped(meshes.box({ 1, 1, 1 }, { 3, 3, 3 }))
    assert_volume(15, mpm.mesh(meshes.join(meshes.box({ 0, 0, 0 }, { 2, 2, 2 }), other)), 0.125)
  end)

  it("points", function()
    assert_volume(2 * BALL, mpm.points { positions = { { 0, 0, 0 }, { 3, 0, 0 } }, radius = 1 })
    assert_volume(PI, mpm.points { positions = { { 5, 5 } }, radius = 1 }, 0.02)
  end)

  it("a heightfield from a function, in 3D and 2D", function()
    local function hill(x, z) return 1 + x * x + z end
    local terrain = mpm.heightfield { min = { 0, 0, 0 }, max = { 1, 5, 2 }, heights = hill }
    assert.near(2 + 2 / 3 + 2, filled(terrain, 0.05, true), 0.02)
    assert_volume(4 / 3, mpm.heightfield { min = { 0, 0 }, max = { 1, 5 }, heights = hill }, 0.01)
  end)

  it("a user's GLSL within its box, also if that is no true distance", function()
    local function sdf(formula, top)
      local glsl = ("float distance_to(vecd x) { return %s; }"):format(formula)
      return mpm.sdf { glsl = glsl, min = { -1, -1, -1 }, max = { 1, top, 1 } }
    end
    assert_volume(BALL / 2 / 8, sdf("length(x) - 1.0", 0):rotate(40, { 1, 1, 0 }):scale(0.5), 0.04)
    assert_volume(BALL, sdf("1000.0 * (dot(x, x) - 1.0)", 1))
    assert_volume(BALL, sdf("length(x) < 1.0 ? -50.0 : 50.0", 1))
  end)
end)

describe("a mesh", function()
  it("whose faces run through the lattice has each point on one side", function()
    local sim <close> = scenes.tank(3, { dx = 0.1 })
    local shape = mpm.mesh(meshes.box({ 0.125, 0.125, 0.125 }, { 0.625, 0.625, 0.625 }))
    assert.equal(1000, sim:add({ shape = shape, material = sim:material "water" }).count)
  end)

  it("warns of the faces that it turns", function()
    local code = [[require("mpmrt").mesh { vertices = { {0,0,0}, {1,0,0}, {0,1,0}, {0,0,1} },
      triangles = { {1,2,3}, {1,2,4}, {2,3,4}, {1,4,3} } }]]
    assert.matches("1 of 4 triangles facing inward", (select(3, shell.code(code))))
  end)

  it("selects what it surrounds for totals and forces, though it is open", function()
    local bowl = mpm.mesh(meshes.sphere(0.4, 24, 0.5)):translate { 0.5, 0.5, 0.5 }
    local sim <close> = scenes.tank(3, { dx = 0.1, gravity = { 0, 0, 0 }, dt = 1e-4 })
    local positions = { { 0.5, 0.3, 0.5 }, { 0.5, 0.7, 0.5 }, { 0.15, 0.15, 0.15 } }
    sim:add { positions = positions, material = sim:material { model = "dust" } }
    sim:force { kind = "uniform", acceleration = { 10, 0, 0 }, shape = bowl }
    sim:step()
    assert.near(0.3, sim:totals({ shape = bowl }).center_of_mass.y, 1e-6)
    for row, speed in ipairs { 1e-3, 0, 0 } do
      assert.near(speed, sim:read("velocity"):get(row), 1e-7)
    end
  end)

  it("shares one field among its moved copies, and gives it back", function()
    local sim <close> = scenes.tank(3, { dx = 0.05 })
    local mesh = mpm.mesh(meshes.sphere(0.2, 12))
    local first = sim:force { kind = "wind", shape = mesh }
    local bytes = sim:memory().shapes
    for i = 1, 3 do
      sim
        :force({ kind = "wind", shape = mesh:rotate(i, { 0, 1, 0 }):translate { i, 0, 0 } })
        :remove()
    end
    first:remove()
    for _ = 1, 3 do
      sim:force({ kind = "wind", shape = mpm.mesh(meshes.sphere(0.2, 12)) }):remove()
    end
    assert.equal(bytes, sim:memory().shapes)
  end)

  it("is dropped by the scene mesh_drop, whatever its size", function()
    local folder <close> = shell.folder()
    local path = shell.write(folder / "part.stl", meshes.binary_stl(meshes.sphere(400, 8)))
    local status, _, messages = shell.program("mesh_drop --frames 1 up=z file=" .. path)
    assert.equal(0, status, messages)
  end)
end)

describe("the bounds of a shape", function()
  local brick = { min = { 1, 0, 0 }, max = { 3, 1, 0.5 } }
  local glsl = "float distance_to(vecd x) { return -1.0; }"

  it("follow its transforms", function()
    for _, shape in ipairs {
      mpm.box(brick),
      mpm.mesh(meshes.box(brick.min, brick.max)),
      mpm.sdf { glsl = glsl, min = brick.min, max = brick.max },
      mpm.heightfield { min = brick.min, max = brick.max, heights = { { 1, 1 }, { 1, 1 } } },
    } do
      assert_bounds(brick.min, brick.max, shape)
      assert_bounds({ 2, 2, 3 }, { 4, 3, 3.5 }, shape:translate { 1, 2, 3 })
      assert_bounds({ -1, 1, 0 }, { 0, 3, 0.5 }, shape:rotate(90, { 0, 0, 1 }))
      assert_bounds({ 2, 0, 0 }, { 6, 2, 1 }, shape:scale(2))
      assert_bounds(
        { 0, 1, 1.5 },
        { 4, 3, 2.5 },
        shape:fit { min = { 0, 0, 0 }, max = { 4, 4, 4 } }
      )
      assert_bounds({ 0.9, -0.1, -0.1 }, { 3.1, 1.1, 0.6 }, shape:shell(0.2))
    end
  end)
end)

describe("the manual on shapes", function()
  it("has an example that runs", function()
    local sim = assert(load(shell.read("docs/shapes.md"):match "```lua\n(.-)```" .. "return sim"))()
    assert.is_true(sim.count > 0)
  end)
end)
