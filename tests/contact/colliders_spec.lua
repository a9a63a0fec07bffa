local mpm = require "mpmrt"
require "mpmrt.spec"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local at, cube = scenes.at, scenes.cube
local SOLID = { model = "elastic", youngs_modulus = 4e5, poisson_ratio = 0.2 }
local WATER = { "water", bulk_modulus = 4e5 }

local function velocity_of(sim)
  local totals = sim:totals()
  return totals.momentum / totals.mass
end

describe("a collider's motion", function()
  it("is about its pivot, which is its centroid unless one is given", function()
    local sim <close> = scenes.tank(2)
    local corner = mpm.polygon { points = { { 0.1, 0.1 }, { 0.7, 0.1 }, { 0.1, 0.4 } } }
    assert.vector_near({ 0.3, 0.2 }, sim:collider({ shape = corner }).position, 1e-4)
    local arm = sim:collider {
      shape = corner,
      pivot = { 0.1, 0.1 },
      velocity = { 0.5, 0.25 },
      angular_velocity = 20,
    }
    sim:advance(0.4)
    assert.vector_near({ 0.3, 0.2 }, arm.position, 1e-12)
    assert.near(math.deg(8), arm.rotation, 1e-9)

    -- Turned by 8 radians, the centroid's offset (0.2, 0.1) is inside, and where it began is not.
    local c, s = math.cos(8), math.sin(8)
    local inside, outside = { 0.3 + 0.2 * c - 0.1 * s, 0.2 + 0.2 * s + 0.1 * c }, { 0.5, 0.5 }
    sim:add { positions = { inside, outside }, material = sim:material { model = "dust" } }
    assert.array_near({ outside }, sim:read "position", 1e-9)
  end)

  it("is a quaternion in 3D", function()
    local sim <close> = scenes.tank(3)
    local box = sim:collider { shape = cube(3, 0.4, 0.6), angular_velocity = { 0, 3, 4 } }
    sim:advance(0.2)
    local s = math.sin(0.5)
    assert.array_near({ { 0, 0.6 * s, 0.8 * s, math.cos(0.5) } }, { box.rotation }, 1e-10)
  end)

  it("ends where move_to sends it, and stays there", function()
    for dimension, rotation in pairs { [2] = 450, [3] = { 0.5, 0.5, -0.5, 0.5 } } do
      local sim <close> = scenes.tank(dimension)
      local box = sim:collider { shape = cube(dimension, 0.4, 0.6) }
      box:move_to { rotation = dimension == 2 and 10 or { 0.6, 0, 0, 0.8 }, over = 0.05 }
      sim:advance(0.1)
      box:move_to { position = at(dimension, 0.7, 0.3), rotation = rotation, over = 0.25 }
      assert.vector_near(at(dimension, 0.8, -0.8), box.velocity, 1e-6)
      sim:advance(0.3)
      assert.vector_near(at(dimension, 0.7, 0.3), box.position, 1e-9)
      assert.array_near({ rotation }, { box.rotation }, 1e-9)
      assert.equal(0, box.velocity:length())
    end
  end)

  it("changes the simulation's hash by itself, and a restore changes that back", function()
    for _, density in ipairs { false, 500 } do
      local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
      local box = sim:collider { shape = cube(2, 0.4, 0.6), density = density or nil }
      local saved, hash = sim:snapshot(), sim:hash()
      sim:advance(0.01)
      assert.equal(hash, sim:hash())
      for key, value in pairs {
        position = { 0.3, 0.5 },
        velocity = { 1, 0 },
        rotation = 30,
        angular_velocity = 2,
      } do
        box[key] = value
        assert.are_not.equal(hash, sim:hash(), key)
        sim:advance(0.01)
        sim:restore(saved)
        assert.equal(hash, sim:hash(), key)
      end
    end
  end)

  it("bounds the time step", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local box = sim:collider { shape = cube(2, 0.25, 0.75), velocity = { 50, 0 } }
    assert.near(0.4 / 16 / 50, sim.dt, 1e-9)
    box.velocity, box.angular_velocity = { 0, 0 }, 100
    assert.near(0.4 / 16 / (100 * math.sqrt(0.125)), sim.dt, 1e-6)

    local fixed <close> = scenes.tank(2, { dt = 0.01 })
    fixed:collider { shape = cube(2, 0.25, 0.75), velocity = { 50, 0 } }
    refuses("dt = 0.01 s is unstable", function() fixed:step() end)
  end)
end)

describe("a collider", function()
  it("removes and counts the particles inside it, whichever comes first", function()
    local sim <close>, water = scenes.puddle()
    sim:collider { shape = mpm.plane { point = { 0.5, 0 }, normal = { 1, 0 } } }
    assert.same({ 32, 32 }, { sim.count, sim:health().removed })
    local body =
      sim:add { shape = mpm.box { min = { 0.25, 0 }, max = { 0.625, 0.125 } }, material = water }
    assert.same({ 16, 48, 64 }, { body.count, sim.count, sim:health().removed })
    assert.is_true(sim:read("position"):min() > 0.5)
  end)

  it("gives Coulomb's acceleration on a belt, until the block keeps up", function()
    for dimension = 2, 3 do
      local sim <close> = scenes.tank(dimension, { gravity = at(dimension, 0, -10, 0) })
      local floor = mpm.plane { point = at(dimension, 0.14), normal = at(dimension, 0, 1, 0) }
      local belt = sim:collider { shape = floor, friction = 0.3, velocity = at(dimension, 1, 0, 0) }
      local block = mpm.box { min = at(dimension, 0.125), max = at(dimension, 0.375, 0.25, 0.25) }
      sim:add { shape = block, material = sim:material(SOLID) }
      sim:advance(0.25)
      assert.near(0.3 * 10 * 0.25, velocity_of(sim).x, 0.05 * 0.75)
      assert.near(0.3, belt.force.x / belt.force.y, 0.015)
      sim:advance(0.2)
      assert.near(1, velocity_of(sim).x, 0.03)
    end
  end)

  it("gives it on a slope across the grid, and holds a block within the friction angle", function()
    for _, case in ipairs { { degrees = 33, friction = 0.3 }, { degrees = 17, friction = 0.5 } } do
      local sim <close> = scenes.tank(2, { dx = 1 / 32 })
      local function placed(shape) return shape:rotate(-case.degrees):translate { 0.2, 0.6 } end
      local angle = math.rad(case.degrees)
      sim:collider {
        shape = placed(mpm.plane { point = { 0, 0 }, normal = { 0, 1 } }),
        friction = case.friction,
      }
      local block = mpm.box { min = { -0.15, 0 }, max = { 0.15, 0.1 } }
      sim:add { shape = placed(block), material = sim:material(SOLID) }
      sim:advance(0.5)
      local expected = math.max(9.81 * (math.sin(angle) - case.friction * math.cos(angle)), 0)
      local along = velocity_of(sim):dot { math.cos(angle), -math.sin(angle) }
      assert.near(expected, along / 0.5, math.max(0.05 * expected, 0.05))
    end
  end)

  it("reads the weight and the moment of still water, which stays still", function()
    local sim <close> = scenes.tank(2, { damping = 20 })
    local cavity = mpm.box { min = { 0.25, 0.25 }, max = { 0.75, 2 } }
    local tank = sim:collider { shape = cube(2, 0.05, 0.95) - cavity, pivot = { 0, 0 } }
    sim:add {
      shape = cavity * mpm.plane { point = { 0, 0.5 }, normal = { 0, 1 } },
      material = sim:material(WATER),
    }
    sim:advance(0.3)
    sim.damping = 0
    sim:advance(0.5)
    local weight, totals = 1000 * 0.5 * 0.25 * 9.81, sim:totals()
    assert.vector_near({ 0, -weight }, tank.force, 0.02 * weight)
    assert.near(-0.5 * weight, tank.torque, 0.01 * weight)
    assert.near(0.125, totals.center_of_mass.y - 0.25, 0.02 * 0.125)
    assert.is_true(math.sqrt(2 * totals.kinetic_energy / totals.mass) < 0.01)
    local ledger = sim:ledger()
    assert.vector_near(ledger.colliders.momentum, ledger.colliders[tank.id].momentum, 1e-9)
    assert.vector_near({ 0, 0 }, ledger.residual.momentum, 1e-5 * weight)
  end)

  it("holds on when sticky, and lets go otherwise or once removed", function()
    local function drop(sticky, removed)
      local sim <close> = scenes.tank(2)
      local ceiling = mpm.plane { point = { 0, 0.75 }, normal = { 0, -1 } }
      local collider = sim:collider { shape = ceiling, sticky = sticky }
      sim:add { shape = cube(2, 0.625, 0.75), material = sim:material(SOLID) }
      if removed then collider:remove() end
      sim:advance(0.2)
      return 0.6875 - sim:totals().center_of_mass.y
    end
    assert.near(0, drop(true), 0.002)
    assert.near(9.81 * 0.02, drop(false), 0.002)
    assert.near(9.81 * 0.02, drop(true, true), 0.002)
  end)

  it("clamps what it keeps, and reads the force that stretches a bar", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 32, gravity = { 0, 0 }, damping = 60 })
    local function clamp(x)
      local shape = mpm.box { min = { x, 0.3 }, max = { x + 0.125, 0.7 } }
      return sim:collider { shape = shape, keep_particles = true }
    end
    local left, right = clamp(0.125), clamp(0.75)
    sim:add {
      shape = mpm.box { min = { 0.1875, 0.4375 }, max = { 0.8125, 0.5625 } },
      material = sim:material { model = "elastic", youngs_modulus = 4e5, poisson_ratio = 0 },
    }
    right:move_to { position = right.position + { 0.005, 0 }, over = 0.05 }
    sim:advance(0.3)
    sim:advance(0.05)
    -- Each clamp takes hold within a cell of its face.
    local most, least = 4e5 * 0.125 * 0.005 / 0.5, 4e5 * 0.125 * 0.005 / (0.5 + 2 / 32)
    assert.equal(0, sim:health().removed)
    assert.vector_near({ (most + least) / 2, 0 }, left.force, (most - least) / 2)
    assert.vector_near(-left.force, right.force, 0.01 * most)
  end)

  it("refuses bad settings, and stays as it was", function()
    local sim <close> = scenes.tank(2)
    local shape = cube(2, 0.25, 0.5)
    local box = sim:collider { shape = shape, friction = 0.2 }
    refuses("collider needs shape", function() sim:collider { friction = 1 } end)
    refuses("did you mean 'friction'", function() sim:collider { shape = shape, fricton = 1 } end)
    refuses("3D", function() sim:collider { shape = cube(3, 0, 1) } end)
    refuses("friction must be a finite number of at least 0", function() box.friction = -1 end)
    refuses(
      "angular_velocity must be a finite number",
      function() box.angular_velocity = { 0, 1 } end
    )
    refuses("force can be read, but not assigned", function() box.force = { 0, 0 } end)
    refuses("shape cannot be assigned", function() box.shape = shape end)
    refuses("give the collider a density", function() box.applied_force = { 1, 0 } end)
    refuses("move_to needs over", function() box:move_to { position = { 0, 0 } } end)
    refuses("a position, a rotation, or both", function() box:move_to { over = 1 } end)
    refuses("read-only copy", function() box.velocity.x = 1 end)
    assert.same({ 0.2, 0 }, { box.friction, box.applied_force.x })
    box:remove()
    refuses("removed", function() return box.position.x end)

    local space <close> = scenes.tank(3)
    local solid = space:collider { shape = cube(3, 0.25, 0.5) }
    refuses("must be a quaternion", function() solid.rotation = { 0, 0, 90 } end)
    refuses("of length 1", function() solid.rotation = { 0, 0, 1, 90 } end)
  end)
end)

describe("a very short advance", function()
  it("gives what rests on a collider no kick", function()
    local sim <close> = scenes.tank(2, { damping = 30 })
    sim:collider { shape = mpm.plane { point = { 0, 0.25 }, normal = { 0, 1 } } }
    sim:add { shape = scenes.cube(2, 0.25, 0.5), material = sim:material { model = "elastic" } }
    sim:advance(0.4)
    local before = sim:read("velocity"):totable()
    sim:advance(1e-7)
    assert.near(0, (scenes.difference(before, sim:read("velocity"):totable())), 1e-4)
  end)
end)
