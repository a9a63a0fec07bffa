local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"
require "mpmrt.spec"

local G, WATER = 9.81, { "water", solver = "sph", bulk_modulus = 4e5 }

local function box(x0, y0, x1, y1) return mpm.box { min = { x0, y0 }, max = { x1, y1 } } end

-- A drop at 2 m/s that is about to hit a jelly.
local function collision(dimension, settings)
  local function at(x, y) return scenes.at(dimension, x, y, y) end
  settings = settings or {}
  settings.gravity, settings.walls = at(0, 0), "open"
  local sim = scenes.tank(dimension, settings)
  local water, jelly = sim:material(WATER), sim:material "jelly"
  sim:add { shape = mpm.box { min = at(0.5, 0.375), max = at(0.6875, 0.625) }, material = jelly }
  local drop = mpm.sphere { center = at(0.4, 0.52), radius = 0.1 }
  sim:add { shape = drop, material = water, velocity = at(2, 0) }
  return sim, water, jelly
end

-- A jet knocks a jelly and a rigid box about, and drains.
local function busy(tuning)
  local sim = scenes.tank(2, { tuning = tuning, walls = { "slip", xmin = "open" } })
  local water = sim:material(WATER)
  sim:add { shape = box(0.25, 0, 0.5, 0.125), material = sim:material "jelly" }
  local crate = sim:collider { shape = box(0.25, 0.13, 0.35, 0.23), density = 300 }
  sim:emitter { shape = box(0.3, 0.3, 0.5, 0.35), material = water, velocity = { -2, -3 } }
  sim:add { shape = box(0, 0.3, 0.125, 0.4), material = water, velocity = { -2, 0 } }
  sim:sink { shape = box(0.1, 0, 0.2, 0.3) }
  return sim, crate
end

describe("a liquid of SPH in a world of MPM", function()
  for dimension = 2, 3 do
    it(("pushes a jelly, and keeps the momentum, in %dD"):format(dimension), function()
      local sim <close>, water, jelly = collision(dimension)
      local before = sim:totals()
      sim:advance(0.05)
      local after = sim:totals()
      assert.same({ "sph", "mpm", before.count }, { water.solver, jelly.solver, after.count })
      assert.vector_near(before.momentum, after.momentum, 1e-5 * before.momentum.x)
      assert.is_true(sim:totals({ material = jelly }).momentum.x > 0.3 * before.momentum.x)
      assert.is_true(after.kinetic_energy + after.elastic_energy < before.kinetic_energy)
      assert.near(0, sim:ledger().forces.momentum.x, 1e-6 * before.momentum.x)
      assert.same({ 1, after.count }, { sim:read("id"):min(), sim:read("id"):max() })
    end)
  end

  it("moves as in a world of SPH while it touches nothing else", function()
    local function fall(solver)
      local sim <close> = scenes.tank(2, { solver = solver, dt = 5e-4 })
      sim:add { shape = box(0, 0, 0.3, 0.4), material = sim:material(WATER) }
      sim:step(40)
      return sim:read("position"):totable()
    end
    assert.near(0, scenes.difference(fall "sph", fall "mpm"), 1e-6)
  end)

  it("keeps a lone particle out of a solid", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local water = sim:material(WATER)
    sim:add { shape = box(0.5, 0.25, 0.75, 0.75), material = sim:material "jelly" }
    sim:add { positions = { { 0.45, 0.5 } }, material = water, velocity = { 4, 0 } }
    sim:advance(0.04)
    assert.is_true(sim:totals({ material = water }).center_of_mass.x < 0.5)
    assert.is_true(sim:totals({ material = water }).momentum.x < 0)
  end)

  it("pushes a solid through a periodic wall, and leaves a distant one alone", function()
    local walls = { xmin = "periodic", xmax = "periodic" }
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, walls = walls })
    local jelly = sim:material "jelly"
    local near = sim:add { shape = box(0, 0.125, 0.125, 0.375), material = jelly }
    local far = sim:add { shape = box(0.75, 0.75, 0.875, 0.875), material = jelly }
    sim:add {
      shape = box(0.8125, 0.1875, 0.9375, 0.3125),
      material = sim:material(WATER),
      velocity = { 2, 0 },
    }
    local momentum = sim:totals().momentum
    sim:advance(0.04)
    assert.is_true(sim:totals({ body = near }).momentum.x > 0.3 * momentum.x)
    assert.equal(0, sim:totals({ body = far }).kinetic_energy)
    assert.vector_near(momentum, sim:totals().momentum, 1e-5 * momentum.x)
  end)

  it("bears a solid, and has a pressure and an acceleration of its own", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 8 })
    local water, jelly = sim:material(WATER), sim:material { "jelly", youngs_modulus = 3e5 }
    sim:add { shape = box(0, 0, 1, 0.25), material = water }
    sim:add { shape = box(0, 0.25, 1, 0.5), material = jelly }
    assert.near(-G, select(2, sim:read("acceleration"):get(sim.count)), 0.01)
    sim.damping = 30
    sim:advance(0.4)
    local pressure, acceleration, mean = sim:read "pressure", sim:read "acceleration", 0
    for i = 1, 64 do
      mean = mean + pressure:get(i) / 64
    end
    local expected = G * 0.25 * (jelly.density + water.density / 2)
    assert.near(expected, mean, 0.15 * expected)
    assert.is_true(math.max(acceleration:max(), -acceleration:min()) < 0.1 * G)
  end)

  it("closes the ledger with a rigid body, an emitter, a sink and an open wall", function()
    local sim <close>, crate = busy()
    sim:advance(0.1)
    local ledger = sim:ledger()
    assert.is_true(ledger.sinks.mass < 0 and ledger.walls.mass < 0 and crate.velocity.x < -0.05)
    assert.near(0, ledger.residual.mass, 1e-5 * sim:totals().mass)
    assert.vector_near({ 0, 0 }, ledger.residual.momentum, -1e-5 * ledger.gravity.momentum.y)
  end)

  it("falls fast with no drift from rounding", function()
    local sim <close> = scenes.tank(2, { domain = { min = { 0, 0 }, max = { 1, 10 } } })
    local drop = box(0.25, 9, 0.5, 9.125)
    sim:add { shape = drop, material = sim:material(WATER), velocity = { 0, -20 } }
    sim:advance(0.1)
    local ledger = sim:ledger()
    assert.near(0, ledger.residual.momentum.y, -1e-5 * ledger.gravity.momentum.y)
  end)

  it("gives the same bits however it is stepped, read, tuned or resumed", function()
    local folder <close> = shell.folder()
    local whole <close> = busy()
    whole:step(70)
    local single <close> = busy { sort_interval = 3 }
    for step = 1, 45 do
      single:step()
      single:read(step % 2 == 0 and "acceleration" or "pressure")
    end
    single:save(folder / "a.mpm")
    local snapshot = single:snapshot()
    single:step(25)
    assert.equal(whole:hash(), single:hash())
    single:restore(snapshot)
    single:step(25)
    assert.equal(whole:hash(), single:hash())
    local resumed <close> = busy()
    resumed:restore(folder / "a.mpm")
    resumed:step(25)
    assert.equal(whole:hash(), resumed:hash())
  end)

  it("is left as it was by a substep that MPM cannot take", function()
    local sim <close>, _, jelly = collision(2, { dt = 5e-4 })
    sim:step(10)
    local before = sim:hash()
    jelly.youngs_modulus = 1e9
    refuses("unstable", function() sim:step() end)
    assert.same({ before, 10 }, { sim:hash(), sim.steps })
  end)

  it("is what a solid melts into", function()
    local sim <close> = scenes.tank(2)
    local water = sim:material(WATER)
    local ice = sim:material { "ice", youngs_modulus = 1e5 }
    sim:add { shape = box(0.375, 0, 0.625, 0.25), material = ice }
    sim:heater { shape = box(0, 0.125, 1, 1), temperature = 300 }
    local mass = sim:totals().mass
    sim:advance(0.1)
    assert.is_true(sim:totals({ material = water }).count >= 32)
    assert.is_true(sim:totals({ material = ice }).count > 0)
    assert.near(mass, sim:totals().mass, 1e-5 * mass)
    assert.is_true(sim:diagnostics().max_density_error < 0.1)
  end)

  it("is moved by MPM once it has frozen", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local water = sim:material(WATER)
    local ice = sim:material { "ice", youngs_modulus = 1e5 }
    sim:add { shape = box(0.125, 0.125, 0.25, 0.25), material = ice }
    local shape = box(0.25, 0.5, 0.375, 0.625)
    local drop = sim:add { shape = shape, material = water, velocity = { 1, 0 } }
    sim:heater { shape = box(0.45, 0, 1, 1), temperature = 250 }
    sim:advance(0.3)
    assert.equal(0, sim:totals({ material = water }).count)
    assert.near(0.6125, sim:totals({ body = drop }).center_of_mass.x, 1e-4)
  end)

  it("is refused with the reason", function()
    local sim <close>, water = collision(2)
    refuses("only a liquid may choose the solver 'sph', and jelly is not one", function()
      sim:material { "jelly", solver = "sph" }
    end)
    refuses("the model 'herschel_bulkley' needs the solver 'mpm'", function()
      sim:material { "toothpaste", solver = "sph" }
    end)
    refuses("the solver 'pbf', which cannot couple to the simulation's 'mpm'", function()
      sim:material { "water", solver = "pbf" }
    end)
    refuses("solver can be read, but not assigned", function() water.solver = "mpm" end)
    refuses("separate needs the solver 'mpm'", function()
      sim:add { shape = box(0, 0, 0.1, 0.1), material = water, separate = true }
    end)
    refuses("cannot be used beside water, whose solver is 'sph'", function() sim:p2g() end)
    local staged <close> = scenes.puddle()
    staged.grid:kernel { glsl = "void update(inout Node n) {}", when = "substep" }
    refuses("beside a kernel of the grid", function() staged:material(WATER) end)
  end)
end)
