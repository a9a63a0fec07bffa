-- The same scenes and checks for each solver.
local mpm = require "mpmrt"
require "mpmrt.spec"
local scenes = require "support.scenes"
local shell = require "support.shell"

local DX, WATER = 1 / 16, { "water", bulk_modulus = 4e5 }
local at = scenes.at

-- A jet fills a thin bowl with a ball in it, in a wind, and a sink takes what is spilt.
local function fountain(solver, dimension)
  local function place(x, y, z) return at(dimension, x, y, z or 0.25) end
  local sim = mpm.simulation {
    solver = solver,
    domain = { min = at(dimension, 0), max = place(1, 1, 0.5) },
    dx = DX,
  }
  local water = sim:material(WATER)
  local inside = mpm.sphere { center = place(0.4, 0.3), radius = 0.2 }
  local lower = mpm.plane { point = place(0.4, 0.3), normal = at(dimension, 0, 1, 0) }
  local parts = { sim = sim }
  sim:collider { shape = inside:shell(0.1 * DX) * lower, friction = 0.2 }
  parts.ball =
    sim:collider { shape = mpm.sphere { center = place(0.38, 0.43), radius = 0.12 }, density = 600 }
  sim:add { shape = inside * lower, material = water, jitter = 0.5 }
  parts.tap = sim:emitter {
    shape = mpm.sphere { center = place(0.65, 0.4), radius = 0.06 },
    material = water,
    velocity = at(dimension, 0, -3, 0),
  }
  sim:sink { shape = mpm.box { min = place(0.65, 0, 0), max = place(1, 0.1, 0.5) } }
  sim:force { kind = "wind", velocity = at(dimension, 1, 0, 0), drag = 0.5 }
  return parts
end

local function outcome(parts)
  local sim = parts.sim
  local ball = { table.unpack(parts.ball.position) }
  return { sim:hash(), sim.time, sim.steps, sim:health(), sim:ledger(), ball, parts.tap.emitted }
end

for _, solver in ipairs { "mpm", "sph", "pbf", "incompressible" } do
  local function tank(settings)
    settings.solver = solver
    local sim = scenes.tank(2, settings)
    return sim, sim:material(WATER)
  end

  describe("the solver " .. solver, function()
    it("rests water on a collider, which feels its weight", function()
      local sim <close>, water = tank { damping = 10 }
      local floor = sim:collider { shape = mpm.box { min = { -1, -1 }, max = { 2, 0.27 } } }
      sim:add { shape = mpm.box { min = { 0, 0.28 }, max = { 1, 0.8 } }, material = water }
      sim:advance(0.5)
      sim:advance(0.2)
      local totals = sim:totals()
      assert.near(9.81 * totals.mass, -floor.force.y, 0.03 * 9.81 * totals.mass)
      assert.near(0.27 + totals.mass / 1000 / 2, totals.center_of_mass.y, 0.25 * DX)
      assert.equal(0, sim:totals({ shape = mpm.box { min = { 0, 0 }, max = { 1, 0.27 } } }).count)
    end)

    it("shares momentum between water and a free body", function()
      local sim <close>, water = tank { gravity = { 0, 0 }, dx = DX / 3 }
      local shape = mpm.box { min = { 0.1, 0.3 }, max = { 0.24, 0.7 } }
      local ram = sim:collider { shape = shape, density = 3000, velocity = { 1, 0 } }
      sim:add { shape = scenes.cube(2, 0.25, 0.75), material = water }
      sim:advance(0.12)
      local gained = sim:totals().momentum.x
      assert.is_true(gained > 0.1 * ram.mass)
      assert.near(ram.mass, gained + ram.mass * ram.velocity.x, 0.05 * ram.mass)
    end)

    it("keeps every particle in a thin shell that is shaken and spun", function()
      local sim <close>, water = tank {}
      local ball = mpm.sphere { center = { 0.5, 0.5 }, radius = 5 * DX }
      local hull =
        sim:collider { shape = ball:shell(0.1 * DX), angular_velocity = 3, friction = 0.3 }
      local lower = mpm.plane { point = { 0, 0.5 }, normal = { 0, 1 } }
      sim:add { shape = ball * lower, material = water }
      for shake = 1, 4 do
        hull.velocity = mpm.vector { 2, 1 } * (-1) ^ shake
        sim:advance(0.07)
      end
      for _, position in ipairs(sim:read("position"):totable()) do
        assert.is_true((position - hull.position):length() < 5 * DX)
      end
    end)

    it("lets nothing on one side of a thin wall feel the other", function()
      local function beside(velocity)
        local sim <close>, water = tank { gravity = { 0, 0 }, dt = 5e-4 }
        local wall = mpm.capsule { from = { 0.5, -1 }, to = { 0.5, 2 }, radius = DX / 40 }
        local left = mpm.box { min = { 0.25, 0.3 }, max = { 0.5, 0.7 } }
        sim:collider { shape = wall }
        sim:add { shape = left, material = water, velocity = velocity }
        local right = sim:add { shape = left:translate { 0.25, 0 }, material = water }
        sim:advance(0.05)
        local totals = sim:totals { body = right }
        return totals.momentum / totals.mass
      end
      assert.vector_near(beside { 0, 0 }, beside { 1, 0.5 }, 0.002)
    end)

    it("accelerates water by gravity and a force", function()
      local sim <close>, water = tank {}
      sim:add { shape = scenes.cube(2, 0.375, 0.625), material = water }
      sim:force { kind = "uniform", acceleration = { 4, 12 } }
      sim:advance(0.2)
      local totals, ledger = sim:totals(), sim:ledger()
      assert.vector_near({ 0.8, 0.438 }, totals.momentum / totals.mass, 1e-3)
      assert.vector_near({ 0.58, 0.5438 }, totals.center_of_mass, 0.005)
      assert.vector_near({ 0.8, 2.4 }, ledger.forces.momentum / totals.mass, 1e-3)
    end)

    it("keeps an emitter's jet together, whatever its width", function()
      for _, radius in ipairs { 1.4 * DX, 1.7 * DX } do
        local sim <close>, water = tank { gravity = { 0, 0 } }
        local shape = mpm.sphere { center = { 0.2, 0.5 }, radius = radius }
        sim:emitter { shape = shape, material = water, velocity = { 2, 0 } }
        sim:advance(0.25)
        local _, low = sim:read("position"):min()
        local _, high = sim:read("position"):max()
        assert.near(2 * radius, high - low, 1.5 * DX)
      end
    end)

    it("carries water through periodic walls and out of open ones", function()
      local walls = { xmin = "periodic", xmax = "periodic", ymax = "open" }
      local sim <close>, water = tank { gravity = { 0, 0 }, walls = walls }
      sim:add { shape = scenes.cube(2, 0.625, 0.875), material = water, velocity = { 2, 0 } }
      sim:advance(0.25)
      assert.vector_near({ 0.25, 0.75 }, sim:totals().center_of_mass, 1e-3)
      sim.gravity = { 0, 30 }
      sim:advance(0.2)
      assert.same({ 0, 64 }, { sim.count, sim:health().removed })
    end)

    it("gives the same bits if a snapshot is restored after every substep", function()
      local function splash()
        local sim, water = tank { walls = { "slip", xmin = "open" } }
        sim:add { shape = scenes.cube(2, 0, 0.25), material = water, velocity = { -4, -4 } }
        return sim
      end
      local whole <close> = splash()
      local single <close> = splash()
      whole:step(11)
      for _ = 1, 11 do
        local snapshot <close> = single:snapshot()
        single:step(2)
        single:restore(snapshot)
        single:step()
      end
      assert.is_true(whole:health().removed > 0)
      assert.same({ whole:hash(), whole.time }, { single:hash(), single.time })
    end)

    -- The specs of contact and checkpoints have MPM in 3D, which is slow to compile.
    for dimension = 2, solver == "mpm" and 2 or 3 do
      describe(("in a %dD fountain"):format(dimension), function()
        local folder, first, seconds = nil, nil, 0.13

        setup(function()
          folder, first = shell.folder(), fountain(solver, dimension)
          first.sim:advance(seconds)
          first.sim:save(folder / "half.mpm")
          first.sim:advance(0.03)
        end)
        teardown(function()
          local _ <close> = folder
          first.sim:close()
        end)

        it("emits at the rate, and accounts for what the sink takes", function()
          local area = dimension == 2 and 0.12 or math.pi * 0.06 ^ 2
          local ledger, mass = first.sim:ledger(), 1000 * area * 3 * first.sim.time
          assert.near(mass, first.tap.emitted, 0.05 * mass)
          assert.is_true(ledger.sinks.mass < -0.05 * mass)
          assert.near(0, ledger.residual.mass, 1e-5 * mass)
        end)

        it("goes on from a checkpoint to the same bits", function()
          local second = fountain(solver, dimension)
          local sim <close> = second.sim
          sim:restore(folder / "half.mpm")
          sim:advance(0.03)
          assert.same(outcome(first), outcome(second))
        end)

        if dimension == 2 then
          it("gives the same bits again, however it is looked at", function()
            local second = fountain(solver, dimension)
            local sim <close> = second.sim
            sim:advance(seconds)
            for _, field in ipairs { "acceleration", "pressure", "density" } do
              assert.equal(sim.count, #sim:read(field))
            end
            sim:advance(0.03)
            assert.same(outcome(first), outcome(second))
          end)

          it("exports its particles", function()
            first.sim:export(folder / "a.csv", { fields = { "position", "pressure" } })
            mpm.flush()
            local positions, pressures = first.sim:read "position", first.sim:read "pressure"
            local row = 0
            for x, y, pressure in shell.read(folder / "a.csv"):gmatch "\n([^,]+),([^,]+),(%S+)" do
              row = row + 1
              assert.vector_near({ positions:get(row) }, { tonumber(x), tonumber(y) }, 1e-7)
              assert.near(pressures:get(row), tonumber(pressure), 1e-6 * pressures:max())
            end
            assert.equal(first.sim.count, row)
            assert.is_true(pressures:max() > 1000 * 9.81 * 0.05)
          end)
        end
      end)
    end
  end)
end
