local mpm = require "mpmrt"
local scenes = require "support.scenes"

local DX = 1 / 16
local WATER = { "water", bulk_modulus = 4e5 }

-- A wall a twentieth of a cell thick.
local function sheet(from, to) return mpm.capsule { from = from, to = to, radius = DX / 40 } end

local function pool(left, right, depth)
  local corners = { min = { left, 0 }, max = { right, depth } }
  return mpm.box(corners)
end

describe("a thin wall", function()
  it("keeps every particle in a shell that is shaken and spun", function()
    for dimension = 2, 3 do
      local radius, middle = (dimension == 2 and 5 or 2.5) * DX, scenes.at(dimension, 0.5)
      local sim <close> = scenes.tank(dimension)
      local ball = mpm.sphere { center = middle, radius = radius }
      local shell = sim:collider {
        shape = ball:shell(0.1 * DX),
        angular_velocity = dimension == 2 and 3 or { 1, 2, 2 },
        friction = 0.3,
      }
      local below = mpm.plane { point = middle, normal = scenes.at(dimension, 0, 1, 0) }
      sim:add { shape = ball * below, material = sim:material(WATER) }
      for shake = 1, dimension == 2 and 6 or 3 do
        shell.velocity = scenes.at(dimension, 2, 1, 0) * (-1) ^ shake
        sim:advance(0.07)
      end
      for _, position in ipairs(sim:read("position"):totable()) do
        assert.is_true((position - shell.position):length() < radius)
      end
    end
  end)

  it("keeps dust in its corners, and in those with a wall", function()
    for dimension = 2, 3 do
      local sim <close> = scenes.tank(dimension, { gravity = scenes.at(dimension, -30, -40, -20) })
      local inside = scenes.cube(dimension, 0.3, 0.52)
      local box = sim:collider { shape = inside:shell(0.05 * DX) }
      sim:add { shape = inside, material = sim:material { model = "dust" }, jitter = 1 }
      for shake = 1, 4 do
        box.velocity = scenes.at(dimension, 3, 2, 1) * (-1) ^ shake
        sim:advance(0.06)
      end
      assert.equal(sim.count, sim:totals({ shape = inside }).count)
    end
    local sim <close> = scenes.tank(2)
    local scoop = sim:collider { shape = sheet({ -0.1, -0.2 }, { 0.9, 0.3 }), velocity = { 2, 0 } }
    sim:add { shape = pool(0.5, 1, 0.06), material = sim:material { model = "dust" }, jitter = 1 }
    scoop:move_to { position = scoop.position + { 0.4, 0 }, over = 0.2 }
    sim:advance(0.3)
    local under = mpm.plane { point = { 0.7, 0 }, normal = { -1, 2 } }
    assert.equal(sim.count, sim:totals({ shape = under }).count)
  end)

  it("lets nothing on one side feel the other", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    sim:collider { shape = sheet({ 0.51, -1 }, { 0.51, 2 }) }
    local jelly = sim:material "jelly"
    local still =
      sim:add { shape = mpm.box { min = { 0.52, 0.3 }, max = { 0.7, 0.7 } }, material = jelly }
    local thrown = sim:add {
      shape = mpm.box { min = { 0.25, 0.3 }, max = { 0.45, 0.7 } },
      material = jelly,
      velocity = { 2, 0 },
    }
    sim:advance(0.2)
    assert.is_true(sim:totals({ body = thrown }).momentum.x < 0)
    assert.near(0, sim:totals({ body = still }).kinetic_energy, 1e-6)
  end)

  it("holds two levels of water apart, and reads the difference of their thrusts", function()
    local sim <close> = scenes.tank(2, { damping = 20 })
    local dam = sim:collider { shape = sheet({ 0.5, -1 }, { 0.5, 2 }) }
    local water = sim:material { "water", bulk_modulus = 1e6 }
    local deep = sim:add { shape = pool(0, 0.5, 0.5), material = water }
    local shallow = sim:add { shape = pool(0.5, 1, 0.25), material = water }
    sim:advance(0.4)
    sim:advance(0.1)
    local thrust = 1000 * 9.81 * (0.5 ^ 2 - 0.25 ^ 2) / 2
    assert.near(thrust, dam.force.x, 0.03 * thrust)
    assert.near(0.25, sim:totals({ body = deep }).center_of_mass.y, 0.005)
    assert.near(0.125, sim:totals({ body = shallow }).center_of_mass.y, 0.005)
  end)

  it("sweeps all dust before it, however fast", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, walls = "open" })
    local blade = sim:collider { shape = sheet({ 0.1, -1 }, { 0.1, 2 }), velocity = { 300, 0 } }
    sim:add {
      shape = scenes.cube(2, 0.2, 0.5),
      material = sim:material { model = "dust" },
      jitter = 1,
    }
    sim:advance(0.5 / 300)
    assert.is_true(sim.count > 0)
    assert.is_true(sim:read("position"):min() > blade.position.x)
  end)

  it("cuts a solid in two", function()
    local function gap_after(cutting)
      local sim <close> = scenes.tank(2, { dx = 1 / 32, gravity = { 0, 0 } })
      sim:add {
        shape = mpm.box { min = { 0.375, 0 }, max = { 0.625, 0.125 } },
        material = sim:material "jelly",
      }
      local blade = sim:collider { shape = sheet({ 0.5, 0.15 }, { 0.5, 0.6 }) }
      blade:move_to { position = blade.position - { 0, cutting and 0.2 or 0 }, over = 0.2 }
      sim:advance(0.2)
      local halves = {}
      for side = -1, 1, 2 do
        halves[side] = mpm.plane { point = { 0.5, 0 }, normal = { -side, 0 } }
        sim:force { kind = "uniform", acceleration = { 5 * side, 0 }, shape = halves[side] }
      end
      sim:advance(0.2)
      return sim:totals({ shape = halves[1] }).center_of_mass.x - 0.5625
    end
    assert.near(0, gap_after(false), 0.005)
    assert.is_true(gap_after(true) > 0.8 * 5 * 0.2 ^ 2 / 2)
  end)
end)

-- A thin wall gives each node a plane, which shows in the memory.
describe("a collider whose only sharp edge is outside the domain", function()
  local function is_thin(sim)
    local plain <close> = scenes.puddle()
    plain:collider { shape = mpm.plane { point = { 0, 0.25 }, normal = { 0, 1 } } }
    for _, each in ipairs { sim, plain } do
      each:step(1)
    end
    return sim:memory().colliders > plain:memory().colliders
  end

  it("is not thin until it moves, and a snapshot keeps that", function()
    local sim <close> = scenes.puddle()
    local points = { { 3, 0.25 }, { 1.5, -0.5 }, { -0.5, -0.5 }, { -0.5, 0.25 } }
    local ground = sim:collider { shape = mpm.polygon { points = points } }
    local before <close> = sim:snapshot()
    assert.is_false(is_thin(sim))
    local expected = sim:hash()
    ground.velocity = { -1, 0 }
    assert.is_true(is_thin(sim))
    sim:restore(before)
    sim:step(1)
    assert.equal(expected, sim:hash())
  end)

  it("is unlike a plate that lies on the floor, or a ridge", function()
    for _, points in ipairs {
      { { 0, 0 }, { 1, 0 }, { 1, DX / 4 }, { 0, DX / 4 } },
      { { 0.1, -1 }, { 0.3, -1 }, { 0.2, 0.3 } },
    } do
      local sim <close> = scenes.puddle()
      sim:collider { shape = mpm.polygon { points = points } }
      assert.is_true(is_thin(sim))
    end
  end)
end)
