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

describe("the hash", function()
  it("sees a change of one bit in one particle", function()
    local sim <close> = scenes.puddle()
    local before, velocities = sim:hash(), sim:read "velocity"
    velocities:set(40, 0, 1e-30)
    sim:write("velocity", velocities)
    assert.are_not.equal(before, sim:hash())
  end)
end)
