local mpm = require "mpmrt"
local scenes = require "support.scenes"

-- Water and jelly that hit each other and a wall with friction, while some leaves by an open one.
local function splash(dimension, tuning)
  local sim = scenes.tank(dimension, { tuning = tuning, walls = { ymin = 0.3, xmin = "open" } })
  local water = sim:material { "water", bulk_modulus = 1e5 }
  local at = function(...) return scenes.at(dimension, ...) end
  sim:add {
    shape = scenes.cube(dimension, 0.05, 0.3),
    material = water,
    velocity = at(-1, -3, 1),
    jitter = 1,
  }
  local ball = mpm.sphere { center = at(0.25, 0.45), radius = 0.1 }
  sim:add { shape = ball, material = sim:material "jelly", velocity = at(0, -5, 0) }
  return sim
end

local function hash_after(dimension, tuning, calls, between)
  local sim <close> = splash(dimension, tuning)
  for _, count in ipairs(calls) do
    sim:step(count)
    if between then between(sim) end
  end
  assert.equal(100, sim.steps)
  assert.is_true(sim:health().removed > 0)
  return sim:hash() .. ("%a"):format(sim.time)
end

for dimension = 2, 3 do
  describe(("the state in %dD"):format(dimension), function()
    local expected
    setup(function() expected = hash_after(dimension, nil, { 100 }) end)

    it("repeats", function() assert.equal(expected, hash_after(dimension, nil, { 100 })) end)

    it("does not depend on the group size", function()
      for _, size in ipairs { 32, 128, 512 } do
        assert.equal(expected, hash_after(dimension, { group_size = size }, { 100 }))
      end
    end)

    it("does not depend on the sort interval", function()
      for _, interval in ipairs { 1, 3, 7 } do
        assert.equal(expected, hash_after(dimension, { sort_interval = interval }, { 100 }))
      end
    end)

    it("does not depend on how the substeps are split", function()
      local ones = {}
      for i = 1, 100 do
        ones[i] = 1
      end
      assert.equal(expected, hash_after(dimension, nil, ones))
      assert.equal(expected, hash_after(dimension, nil, { 31, 2, 0, 50, 17 }))
    end)

    it("is not changed by reading, drawing, or writing back", function()
      local path = os.tmpname()
      finally(function() os.remove(path) end)
      assert.equal(
        expected,
        hash_after(dimension, nil, { 13, 40, 47 }, function(sim)
          sim:totals()
          sim.gravity = sim.gravity
          sim:read "pressure"
          sim:render(path, { width = 32, height = 32 })
          assert.is_true(sim.dt > 0)
          for _, field in ipairs {
            "position",
            "velocity",
            "affine",
            "deformation",
            "mass",
            "material",
          } do
            sim:write(field, sim:read(field))
          end
        end)
      )
    end)
  end)
end

describe("a call that follows another", function()
  it("does not sort again until the next plan", function()
    local sim <close> = scenes.puddle()
    sim:step(1)
    local sorting = sim:profile().sort
    for _ = 2, 32 do
      sim:step(1)
    end
    assert.equal(sorting, sim:profile().sort)
    sim:step(1)
    assert.is_true(sim:profile().sort > sorting)
  end)

  -- A position is stored modulo 32 cells, so such a particle would seem to be in its old tile.
  it("sorts if a kernel has moved the particles by 32 cells", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 64, gravity = { 0, 0 } })
    local dust = sim:material { model = "dust" }
    sim:add { shape = scenes.cube(2, 0.125, 0.25), material = dust, velocity = { -1, 0 } }
    sim:add { shape = scenes.cube(2, 0.625, 0.75), material = dust, velocity = { 1, 0 } }
    local function jump(p)
      if p.position.y < 0.5 then p.position = p.position + mpm.vector { 0.5, 0.5 } end
    end
    sim:kernel { update = jump, when = "substep" }
    local before = sim:totals().kinetic_energy
    sim:step(1)
    sim:step(1)
    assert.is_true(sim:totals().kinetic_energy < before / 2) -- they overlap, so most stop
  end)
end)

describe("the hash", function()
  it("sees a change of one bit in one particle", function()
    local sim <close> = scenes.puddle()
    local before, velocities = sim:hash(), sim:read "velocity"
    velocities:set(40, 0, 1e-30)
    sim:write("velocity", velocities)
    assert.are_not.equal(before, sim:hash())
  end)
end)

describe("one material, whose cells are far from evenly filled,", function()
  -- Spray that flies apart, a clump of 400 in two cells, and a block that takes two jobs.
  local function after(tuning)
    local sim <close> = scenes.tank(3, { tuning = tuning, dx = 1 / 32, gravity = { 0, 0, 0 } })
    local positions, velocities = {}, {}
    math.randomseed(7)
    local function cloud(count, corner, size, speed)
      for _ = 1, count do
        local point, velocity = {}, {}
        for axis = 1, 3 do
          point[axis] = corner + size * math.random()
          velocity[axis] = speed * (2 * math.random() - 1)
        end
        positions[#positions + 1], velocities[#velocities + 1] = point, velocity
      end
    end
    cloud(200, 0.3, 0.4, 8)
    cloud(400, 0.4, 0.04, 1)
    cloud(1500, 0.55, 0.1, 1)
    local dust = sim:material { model = "dust" }
    sim:add { positions = positions, velocities = velocities, material = dust }
    local before = sim:totals()
    sim:step(40)
    local now, walls = sim:totals(), sim:ledger().walls
    assert.equal(2100, now.count)
    local missing = now.momentum - before.momentum - walls.momentum
    assert.is_true(missing:length() < 1e-5 * before.mass)
    return sim:hash()
  end

  it("keeps its momentum, and ends the same however it is tuned", function()
    local expected = after {}
    assert.equal(expected, after { sort_interval = 1 })
    assert.equal(expected, after { group_size = 40, sort_interval = 5 })
  end)
end)
