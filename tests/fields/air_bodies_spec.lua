local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"
require "mpmrt.spec"

local at = scenes.at
local AIR, VISCOSITY, GRAVITY = 1.204, 1.81e-5, 9.81

local function box(left, bottom, right, top)
  return mpm.box { min = { left, bottom }, max = { right, top } }
end

local function weightless(dimension, walls)
  return scenes.tank(dimension, { gravity = at(dimension, 0), walls = walls })
end

-- The fastest air in the cells beyond an x.
local function top_speed(air, beyond)
  local positions, velocities, top = air:read "position", air:read "velocity", 0
  for i = 1, #positions do
    local speed = mpm.vector({ velocities:get(i) }):length()
    top = positions:get(i) > beyond and math.max(top, speed) or top
  end
  return top
end

describe("air that colliders seal off", function()
  local function duct(dimension, dx)
    local sim = weightless(dimension, "slip")
    local sides = { xmin = "inflow", xmax = "open" }
    return sim, sim:air { dx = dx, wind = at(dimension, 2, 0, 0), sides = sides }
  end

  for dimension = 2, 3 do
    it(("leaves the air behind a shut gate still, in %dD"):format(dimension), function()
      local sim <close>, air = duct(dimension, 0.125)
      local gate = mpm.box { min = at(dimension, 0.5, -1, -1), max = at(dimension, 0.75, 2, 2) }
      sim:collider { shape = gate }
      sim:advance(2)
      assert.is_true(top_speed(air, 0) <= 2)
      assert.near(0, top_speed(air, 0.75), 1e-3)
      assert.equal(0, sim:health().unconverged)
    end)
  end

  it("stops when a gate closes, and flows again when it opens", function()
    local sim <close>, air = duct(2, 1 / 16)
    local gate = sim:collider { shape = box(0.5, 0.5, 0.75, 2) }
    gate:move_to { position = gate.position - mpm.vector { 0, 0.6 }, over = 0.3 }
    sim:advance(0.5)
    local function flow()
      local velocities, sum = air:read "velocity", 0
      for row = 15 * 16 + 1, 16 * 16 do
        sum = sum + velocities:get(row) / 16
      end
      return sum
    end
    assert.near(0, flow(), 1e-3)
    gate:move_to { position = gate.position + mpm.vector { 0, 0.6 }, over = 0.3 }
    sim:advance(0.4)
    assert.near(2, flow(), 1e-3)
    assert.equal(0, sim:health().unconverged)
  end)

  it("is squeezed evenly on each side of a piston, and gets no warmer", function()
    local sim <close> = weightless(2, "slip")
    local air = sim:air { dx = 1 / 16 }
    local temperatures = {}
    for row = 1, 16 * 16 do
      temperatures[row] = 400
    end
    air:write("temperature", temperatures)
    sim:collider { shape = box(0.25, -1, 0.5, 2), velocity = { 0.1, 0 } }
    sim:advance(0.2)
    local positions, velocities = air:read "position", air:read "velocity"
    for row = 1, #positions do
      local x = positions:get(row)
      assert.near(0.1 * math.min(x / 0.25, 1, (1 - x) / 0.5), (velocities:get(row)), 1e-4)
    end
    assert.near(400, air:read("temperature"):max(), 0.01)
    assert.near(400, air:read("temperature"):min(), 0.01)
  end)

  it("is held by a wall that lies between the middles of its cells", function()
    local sim <close>, air = duct(2, 0.5)
    sim:collider { shape = box(0.3, -1, 0.7, 2) }
    sim:advance(0.1)
    assert.near(0, top_speed(air, 0.5), 1e-3)
  end)

  it("lets an upturned cup land", function()
    local sim <close> = scenes.tank(2)
    local air = sim:air { dx = 1 / 16, sides = { ymax = "open" } }
    local shape = box(0.1, 0.1, 0.9, 0.6) - box(0.25, 0, 0.75, 0.45)
    local cup = sim:collider { shape = shape, density = 500 }
    local height = cup.position.y
    sim:advance(0.4)
    assert.near(height - 0.1, cup.position.y, 1e-4)
    assert.is_true(top_speed(air, 0) < math.sqrt(2 * GRAVITY * 0.1))
  end)
end)

describe("a free body in the air", function()
  for dimension = 2, 3 do
    it(("gains what the air loses, at any size and density, in %dD"):format(dimension), function()
      for _, case in ipairs { { 0.2, 50 }, { 0.2, 0.05 }, { 0.03, 50 }, { 0.03, 0.05 } } do
        local sim <close> = weightless(dimension, "periodic")
        local air = sim:air { dx = 0.125, wind = at(dimension, 3, 0, 0) }
        local ball = mpm.sphere { center = at(dimension, 0.5), radius = case[1] }
        local body = sim:collider { shape = ball, density = case[2] }
        local before = air:totals().momentum
        sim:advance(0.2)
        local gained = body.mass * body.velocity
        assert.is_true(body.velocity.x > 0.05 and body.velocity.x < 3.3)
        assert.vector_near(before - gained, air:totals().momentum, 1e-6)
        assert.vector_near(gained, sim:ledger().colliders[body.id].air.momentum, 1e-6 * gained.x)
        assert.vector_near(gained, 0.2 * body.force, 1e-6 * gained.x)
      end
    end)
  end

  local function tunnel(speed)
    local sim = weightless(2, "open")
    sim:air { dx = 1 / 32, wind = { speed, 0 }, sides = { xmin = "inflow" } }
    return sim
  end

  it("has a square's measured drag coefficient of about 2, as a fixed collider has", function()
    for _, density in ipairs { 1e6, false } do
      local sim <close> = tunnel(5)
      local shape = box(0.25, 0.44, 0.375, 0.565)
      local square = sim:collider { shape = shape, density = density or nil }
      sim:advance(0.3)
      sim:advance(0.2)
      assert.near(2.05, square.force.x / (0.5 * AIR * 5 ^ 2 * 0.125), 0.6)
    end
  end)

  it("turns downwind about a hinge", function()
    local sim <close> = tunnel(5)
    local vane = sim:collider {
      shape = box(0.3, 0.5, 0.36, 0.8),
      pivot = { 0.33, 0.5 },
      lock = { "x", "y" },
      density = 20,
    }
    sim:advance(1.5)
    assert.near(-90, vane.rotation, 20)
  end)

  it("falls at a sphere's terminal speed if it is smaller than a cell", function()
    local domain = { min = { 0, -8, 0 }, max = { 2, 2, 2 } }
    local sim <close> = mpm.simulation { domain = domain, dx = 0.25, walls = "open" }
    sim:air {}
    local shape = mpm.sphere { center = { 1, 1, 1 }, radius = 0.02 }
    local ball = sim:collider { shape = shape, density = 10 }
    sim:advance(1.5)
    local speed = math.sqrt(4 * (10 - AIR) * GRAVITY * 0.04 / (3 * AIR * 0.44))
    assert.near(-speed, ball.velocity.y, 0.02 * speed)
  end)

  it("hovers if it is as dense as the air, and rises if it is lighter", function()
    for _, density in ipairs { AIR, 0.2 } do
      local sim <close> = scenes.tank(2, { walls = "open" })
      sim:air { dx = 1 / 16 }
      local shape = mpm.sphere { center = { 0.5, 0.3 }, radius = 0.15 }
      local balloon = sim:collider { shape = shape, density = density }
      sim:advance(0.1)
      local potential_flow = 0.1 * GRAVITY * (AIR - density) / (AIR + density)
      assert.is_true(balloon.velocity.y <= potential_flow + 1e-4)
      assert.is_true(balloon.velocity.y >= potential_flow / 3 - 1e-4)
    end
  end)

  it("resumes within a coupling interval to the bit, and coasts once the air is removed", function()
    local function scene()
      local sim = scenes.tank(2, { gravity = { 0, 0 }, walls = "open", dt = 1e-3 })
      local air = sim:air { dx = 1 / 16, wind = { 4, 0 }, sides = { xmin = "inflow" } }
      return sim, sim:collider { shape = box(0.2, 0.4, 0.4, 0.7), density = 10, rotation = 20 }, air
    end
    local folder <close> = shell.folder()
    local whole <close>, body, air = scene()
    whole:step(45)
    whole:save(folder / "a.mpm")
    whole:step(40)
    local resumed <close>, other = scene()
    resumed:restore(folder / "a.mpm")
    resumed:step(40)
    assert.same({ body.velocity, body.rotation }, { other.velocity, other.rotation })
    assert.same(whole:ledger().colliders, resumed:ledger().colliders)
    local velocity = body.velocity
    air:remove()
    whole:step(20)
    assert.same(velocity, body.velocity)
  end)
end)

describe("a grain that follows the air within a substep", function()
  local function settles(settings, size, prepare)
    local sim <close> = scenes.tank(2, settings)
    sim:air {}
    local dust = sim:material { model = "dust", density = 2650, grain_size = size }
    sim:add { positions = { { 0.47, 0.52 } }, masses = { 1e-12 }, material = dust }
    if prepare then
      prepare(sim)
    end
    sim:advance(0.005)
    local height = select(2, sim:read("position"):get(1))
    sim:advance(0.02)
    local stokes = 2650 * GRAVITY * size ^ 2 / (18 * VISCOSITY)
    assert.near(-stokes, select(2, sim:read("velocity"):get(1)), 0.005 * stokes)
    assert.near(stokes, (height - select(2, sim:read("position"):get(1))) / 0.02, 0.05 * stokes)
  end

  it("settles at Stokes's speed, whatever its size", function()
    for _, size in ipairs { 1e-7, 1e-6, 5e-6 } do
      settles({}, size)
    end
  end)

  it("does so with each solver", function()
    for _, solver in ipairs { "sph", "pbf", "incompressible" } do
      settles({ solver = solver }, 1e-6)
    end
  end)

  it("does so in a haze that fills a closed room, even one as heavy as the air", function()
    for _, loading in ipairs { 0.01, 1 } do
      local sim <close> = scenes.tank(2)
      sim:air {}
      local positions, masses = {}, {}
      for i = 0, 255 do
        positions[i + 1] = { (i % 16 + 0.5) / 16, (i // 16 + 0.5) / 16 }
        masses[i + 1] = loading * AIR / 256
      end
      local dust = sim:material { model = "dust", density = 2650, grain_size = 1e-6 }
      sim:add { positions = positions, masses = masses, material = dust }
      sim:advance(0.02)
      local stokes = 2650 * GRAVITY * 1e-12 / (18 * VISCOSITY)
      local velocities, mean = sim:read "velocity", 0
      for row = 8, 256, 16 do -- across the room, at half its height
        mean = mean + select(2, velocities:get(row)) / 16
      end
      assert.near(-stokes, mean, 0.01 * stokes)
    end
  end)

  it("does so under a force", function()
    settles({ gravity = { 0, 0 } }, 1e-6, function(sim)
      sim:force { kind = "uniform", acceleration = { 0, -GRAVITY } }
    end)
  end)
end)

describe("a substep", function()
  it("is refused where the air or heat would need endless steps in it", function()
    local sim <close> = weightless(2, "periodic")
    sim:air { wind = { 1e9, 0 } }
    refuses("steps in one substep", function() sim:step() end)
    local warm <close> = weightless(2, "periodic")
    local water = warm:material "water"
    warm:add { shape = scenes.cube(2, 0.25, 0.5), material = water, temperature = 300 }
    refuses("heat would need", function() warm:advance_heat(1e30) end)
  end)
end)
