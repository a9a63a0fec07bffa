local mpm = require "mpmrt"
local scenes = require "support.scenes"

-- Every kind of contact at once.
local function build(dimension, settings)
  local function at(...) return scenes.at(dimension, ...) end
  local function box(low, high) return mpm.box { min = low, max = high } end
  settings = settings or {}
  settings.dx = dimension == 2 and 1 / 16 or 1 / 8
  settings.walls = dimension == 3 and { 0.2, zmin = "periodic", zmax = "periodic" } or 0.2
  local sim = scenes.tank(dimension, settings)
  local water = sim:material { "water", bulk_modulus = 4e4 }
  sim:add { shape = box(at(0), at(0.6, 0.25, 0.25)), material = water, velocity = at(1, 0, -2) }
  sim:add {
    shape = box(at(0.6, 0, 0), at(0.85, 0.25, 0.25)),
    material = sim:material "jelly",
    separate = true,
    friction = 0.3,
  }
  sim:collider {
    shape = mpm.sphere({ center = at(0.2, 0.2, 0.2), radius = 0.13 }):shell(0.005),
    angular_velocity = dimension == 2 and 5 or { 1, 2, 5 },
    velocity = at(1, 0, 0),
    friction = 0.4,
  }
  local crate = sim:collider {
    shape = box(at(0.4, 0.25, 0), at(0.7, 0.4, 0.3)),
    density = 600,
    velocity = at(-2, -2, 0),
    friction = 0.5,
  }
  sim:emitter {
    shape = box(at(0.1, 0.5, 0), at(0.35, 0.6, 0.25)),
    material = water,
    velocity = at(0, -4, 0),
  }
  sim:sink { shape = box(at(0.5, 0, 0), at(0.6, 0.1, 1)) }
  sim.walls.min = at(0.1, 0, 0)
  return sim, crate
end

local function state_of(sim, crate)
  return { sim:hash(), sim.time, sim.count, ("%a %a"):format(crate.position.y, crate.velocity.x) }
end

describe("a scene with every kind of contact", function()
  for dimension = 2, 3 do
    local STEPS = 70
    local expected

    local function after(act, settings)
      local sim <close>, crate = build(dimension, settings)
      act(sim, crate)
      return state_of(sim, crate)
    end
    local function step(sim) sim:step(STEPS) end

    it(("repeats in %dD, however it is tuned"):format(dimension), function()
      expected = after(function(sim)
        step(sim)
        local ledger = sim:ledger()
        assert.is_true(ledger.emitters.mass > 0 and ledger.sinks.mass < 0)
        assert.is_true(ledger.colliders[2].momentum:length() > 0)
        assert.is_true(ledger.residual.momentum:length() < 1e-5 * sim:totals().mass)
      end)
      assert.same(expected, after(step))
      assert.same(expected, after(step, { tuning = { group_size = 32, sort_interval = 3 } }))
    end)

    it(("repeats in %dD in single steps and stages, whatever is read"):format(dimension), function()
      expected = expected or after(step)
      assert.same(
        expected,
        after(function(sim, crate)
          for i = 1, STEPS // 2 do
            sim:step()
            crate.position, crate.velocity, crate.rotation =
              crate.position, crate.velocity, crate.rotation
            sim:p2g()
            if i % 10 == 0 then sim:read "acceleration" end
            sim:update_grid()
            sim:g2p()
          end
        end)
      )
    end)

    it(("repeats in %dD from a snapshot, in another simulation too"):format(dimension), function()
      expected = expected or after(step)
      local sim <close>, crate = build(dimension)
      sim:step(20)
      local snapshot = sim:snapshot()
      crate.velocity, sim.walls.max = scenes.at(dimension, 1), scenes.at(dimension, 0.9, 0.9, 1)
      sim:step(15)
      sim:restore(snapshot)
      sim:step(STEPS - 20)
      assert.same(expected, state_of(sim, crate))
      assert.same(
        expected,
        after(function(other)
          other:restore(snapshot)
          other:step(STEPS - 20)
        end)
      )
    end)
  end
end)

describe("what outruns the list of a collider's particles", function()
  local function hashes(build_scene)
    local found = {}
    for i, interval in ipairs { 1, 32 } do
      local sim <close> = scenes.tank(
        2,
        { dx = 1 / 32, dt = 1e-3, gravity = { 0, 0 }, tuning = { sort_interval = interval } }
      )
      local collider = build_scene(sim)
      sim:step(32)
      assert.is_true(collider.force:length() > 0)
      found[i] = sim:hash()
    end
    return found[1], found[2]
  end

  it("is met all the same: a free body from rest", function()
    assert.equal(hashes(function(sim)
      sim:add { shape = scenes.cube(2, 0.45, 0.55), material = sim:material { model = "dust" } }
      local shape = mpm.box { min = { 0.2, 0.4 }, max = { 0.3, 0.6 } }
      return sim:collider { shape = shape, density = 1e4, applied_force = { 7e4, 0 } }
    end))
  end)

  it("is met all the same: material that a jump in a force throws", function()
    assert.equal(hashes(function(sim)
      sim:add { shape = scenes.cube(2, 0.45, 0.5), material = sim:material { model = "dust" } }
      sim:force [[
        vecd acceleration(vecd x, vecd v, float t) {
            return vec2(t > 0.0005 && t < 0.0105 ? 500.0 : 0.0, 0.0);
        }
      ]]
      return sim:collider { shape = mpm.plane { point = { 0.6, 0 }, normal = { -1, 0 } } }
    end))
  end)
end)
