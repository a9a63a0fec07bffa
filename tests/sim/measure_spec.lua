local Project = require "support.project"
local eventful_scene = require "support.eventful_scene"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local vector = mpm.vector

local function rows_of(sim, field) return sim:read(field):totable() end

local function is_nan(x) return x ~= x end

local function cells_of(probe)
  local rows = {}
  for i = 1, #probe do
    rows[i] = probe:row(i)
  end
  return rows
end

describe("totals", function()
  it("have a double's precision in survey coordinates", function()
    local corner, random = vector { 5e6, 4e5, 3e6 }, scenes.random(1)
    local sim <close> = mpm.simulation {
      domain = { min = corner, max = corner + { 1, 1, 1 } },
      dx = 1 / 16,
    }
    local lists = { positions = {}, velocities = {}, masses = {} }
    for i = 1, 1500 do -- three work groups
      lists.positions[i] = corner + { 0.5, 0.5, 0.5 } + scenes.random_list(random, 3, 0.4)
      lists.velocities[i], lists.masses[i] = scenes.random_list(random, 3, 1), 100 ^ random()
    end
    lists.material = sim:material { model = "dust" }
    sim:add(lists)
    local x, v, m = rows_of(sim, "position"), rows_of(sim, "velocity"), rows_of(sim, "mass")
    local mass, offset, spin = 0, vector { 0, 0, 0 }, 0
    for i = 1, #m do
      mass, offset = mass + m[i], offset + (vector(x[i]) - corner) * m[i]
      spin = spin + m[i] * (x[i][1] * v[i][2] - x[i][2] * v[i][1])
    end
    local totals = sim:totals()
    assert.near(mass, totals.mass, 1e-14 * mass)
    assert.near(0, (totals.center_of_mass - corner - offset / mass):length(), 1e-8)
    assert.near(spin, totals.angular_momentum.z, 1e-15 * 5e6 * mass)
  end)

  it("tell the sides of a shape apart more finely than floats do", function()
    local sim <close> = scenes.tank(2)
    local positions = {}
    for i = 1, 2200 do -- more than the short list of doubtful particles holds
      positions[i] = { 0.7 + (i % 4 == 0 and -2e-9 or 2e-9), 0.1 + i / 3000 }
    end
    sim:add { positions = positions, material = sim:material { model = "dust" } }
    local box = mpm.box { min = { 0, 0 }, max = { 0.7, 1 } }
    local polygon = mpm.polygon { points = { { 0.7, 0 }, { 2, 0 }, { 2, 1 }, { 0.7, 1 } } }
    assert.equal(550, sim:totals({ shape = box }).count)
    assert.equal(1650, sim:totals({ shape = polygon }).count)
  end)
end)

describe("sum, min and max", function()
  it("match the same over what sim:read gives, with filters", function()
    local sim <close> = scenes.tank(2)
    scenes.cloud(sim, scenes.random(2), 600)
    local jelly = sim:material "jelly"
    local block = sim:add { shape = scenes.cube(2, 0.75, 0.875), material = jelly }
    local x, v, m = rows_of(sim, "position"), rows_of(sim, "velocity"), rows_of(sim, "mass")
    local momentum, fastest, left, least_y = vector { 0, 0 }, 0, 0, 1
    for i = 1, #m do
      momentum, fastest = momentum + vector(v[i]) * m[i], math.max(fastest, v[i][1])
      left, least_y = left + (x[i][1] < 0.5 and m[i] or 0), math.min(least_y, x[i][2])
    end
    local glsl = "vecd value(Particle p) { return scale * p.mass * p.velocity; }"
    assert.near(0, (sim:sum(glsl, { params = { scale = 2 } }) - momentum * 2):length(), 1e-6)
    assert.equal(fastest, sim:max("velocity").x)
    assert.equal(least_y, sim:min("position").y)
    local half = mpm.box { min = { 0, 0 }, max = { 0.5, 1 } }
    assert.near(left, sim:sum("mass", { shape = half }), 1e-12)
    assert.equal(sim:totals({ material = jelly }).mass, sim:sum("mass", { body = block }))
    assert.equal(0, sim:sum("mass", { body = block, shape = half }))
    assert.is_nil(sim:max("mass", { body = block, shape = half }))
  end)

  it("trace a Lua function", function()
    local sim <close> = scenes.tank(3)
    scenes.cloud(sim, scenes.random(4), 40)
    local axle, inertia, rising = vector { 0.5, 0.4, 0.3 }, 0, 0
    local function moment(particle, p)
      return particle.mass * (particle.position - p.axle):length() ^ 2
    end
    local x, v, m = rows_of(sim, "position"), rows_of(sim, "velocity"), rows_of(sim, "mass")
    for i = 1, #m do
      inertia = inertia + moment({ mass = m[i], position = vector(x[i]) }, { axle = axle })
      rising = rising + (v[i][2] > 0 and 1 or 0)
    end
    assert.near(inertia, sim:sum(moment, { params = { axle = axle } }), 1e-6 * inertia)
    assert.equal(rising, sim:sum(function(particle) return particle.velocity.y > 0 end))
    assert.equal(sim:min "velocity", sim:min(function(particle) return particle.velocity end))
  end)

  it("read the fields that the solver and the host work out", function()
    local sim <close> = scenes.puddle { gravity = { 0, -10 } }
    sim:sink { shape = scenes.cube(2, 0.3, 0.45) } -- it leaves gaps in the ids
    sim:step(3)
    local pressure, moved, most = rows_of(sim, "pressure"), rows_of(sim, "displacement"), -math.huge
    for i = 1, #pressure do
      most = math.max(most, 1e9 * moved[i][2] + pressure[i])
    end
    assert.is_true(sim.count < 64)
    local glsl = "float value(Particle p) { return 1e9 * p.displacement.y + p.pressure; }"
    assert.near(most, sim:max(glsl), 1e-5 * math.abs(most))
  end)

  it("read a script's own fields, and parameters that vary", function()
    local sim <close> = scenes.tank(2)
    sim:add {
      positions = { { 0.25, 0.5 }, { 0.75, 0.5 } },
      material = sim:material "water",
      vary = {
        density = function(x) return 1000 * x[1] end,
        viscosity = function(x) return x[1] end,
      },
    }
    sim:field { name = "dye", default = 2 }
    local glsl = "vec2 value(Particle p) { return p.dye * vec2(p.density, p.viscosity); }"
    assert.near(0, (sim:sum(glsl) - { 2000, 2 }):length(), 1e-3)
  end)

  it("pass a NaN on, and refuse what they cannot measure", function()
    local sim <close> = scenes.puddle()
    local glsl = "float value(Particle p) { return p.id == 9u ? uintBitsToFloat(~0u) : 1.0; }"
    assert.is_true(is_nan(sim:min(glsl)))
    refuses("did you mean 'mass'", function() sim:sum "mas" end)
    refuses("did you mean 'shape'", function() sim:sum("mass", { shap = 1 }) end)
    refuses("what max measures must be", function() sim:max(3) end)
    refuses("float value(Particle p)", function() sim:sum "float other() { return 1.0; }" end)
    refuses("value must return", function() sim:sum "void value(Particle p) {}" end)
  end)
end)

describe("sample", function()
  for dimension = 2, 3 do
    it(("gives a linear field back, and NaN in the void, in %dD"):format(dimension), function()
      local sim <close> = scenes.tank(dimension)
      local function flow(x) return scenes.at(dimension, 2 * x[2], 1 - x[1], 3) end
      local dust = sim:material { model = "dust" }
      sim:add { shape = scenes.cube(dimension, 0.25, 0.75), material = dust, velocity = flow }
      local random, points, expected = scenes.random(3), {}, {}
      for i = 1, dimension == 2 and 9000 or 50 do -- 9,000 take two runs
        points[i] = scenes.at(dimension, 0.5) + scenes.random_list(random, dimension, 0.15)
        expected[i] = flow(points[i])
      end
      assert.near(0, scenes.difference(expected, sim:sample("velocity", points):totable()), 1e-6)
      for _, far in ipairs { 0.81, 0.1, -4, 1e30 } do
        assert.is_true(is_nan(sim:sample("velocity", scenes.at(dimension, 0.5, far)):get(1)))
      end
    end)
  end

  it("reaches across a periodic wall", function()
    local sim <close> = scenes.tank(2, { walls = "periodic" })
    sim:add {
      positions = { { 0.01, 0.5 }, { 0.99, 0.5 } },
      velocities = { { 1, 0 }, { 3, 0 } },
      material = sim:material { model = "dust" },
    }
    local found = sim:sample("velocity", { { 0, 0.5 }, { 1, 0.5 }, { -2, 1.5 } }):totable()
    assert.near(0, scenes.difference({ { 2, 0 }, { 2, 0 }, { 2, 0 } }, found), 1e-6)
  end)

  it("refuses what has no smooth value, and bad points", function()
    local sim <close> = scenes.puddle()
    refuses("id is a whole number", function() sim:sample("id", { { 0.5, 0.5 } }) end)
    refuses("points", function() sim:sample("mass", { { 0.5, 0.5, 0.5 } }) end)
    refuses("points", function() sim:sample("mass", { { 0.5, 0 / 0 } }) end)
    assert.equal(0, #sim:sample("mass", {}))
  end)
end)

describe("a probe", function()
  local DT = 1e-4

  it("follows a free fall, by step and advance alike", function()
    local tables = {}
    for i, move in ipairs {
      function(sim) sim:step(100) end,
      function(sim) sim:advance(100 * DT) end,
    } do
      local sim <close> = scenes.puddle { gravity = { 0, -10 }, dt = DT }
      local gauge = sim:probe { at = { 0.5, 0.5 }, fields = { "velocity" }, every = 25 * DT }
      local follower = sim:probe { particle = 7, fields = { "displacement" }, every = 25 * DT }
      move(sim)
      assert.same({ "time", "velocity_x", "velocity_y" }, gauge:columns())
      assert.same({ 5, 5 }, { #gauge, #follower })
      for row = 1, 5 do
        local t = 25 * DT * (row - 1)
        assert.near(t, gauge:row(row).time, 1e-12)
        assert.near(-10 * t, gauge:row(row).velocity_y, 1e-5)
        assert.near(-5 * t * (t + DT), follower:row(row).displacement_y, 1e-7)
      end
      tables[i] = gauge:column "velocity_y"
    end
    assert.same(tables[1], tables[2])
  end)

  it("reads the right particle, among ids that repeat or share a hash", function()
    local sim <close> = scenes.tank(2, { dx = 1 / 32 })
    sim:add { shape = scenes.cube(2, 0, 1), material = sim:material { model = "dust" } }
    local ids, probes = { 2047, 4095, 2048, 4096, 2047 }, {}
    for i, id in ipairs(ids) do
      probes[i] = sim:probe { particle = id, fields = { "id", "position" } }
    end
    sim:step()
    for i, id in ipairs(ids) do
      local row = probes[i]:row(2)
      assert.same({ id, sim:read("position"):get(id) }, { row.id, row.position_x, row.position_y })
    end
  end)

  it("goes back with a snapshot, and stops when it or its particle is removed", function()
    local sim <close> = scenes.puddle { gravity = { 0, -10 }, dt = DT }
    local gauge, follower = sim:probe { at = { 0.5, 0.5 } }, sim:probe { particle = 1 }
    sim:step(2)
    local snapshot <close> = sim:snapshot()
    sim:step(3)
    local rows, late = cells_of(gauge), sim:probe { at = { 0.5, 0.5 } }
    sim:restore(snapshot)
    assert.same({ 3, 0 }, { #gauge, #late })
    sim:step(3)
    assert.same(rows, cells_of(gauge))
    assert.same({ table.unpack(rows, 3) }, cells_of(late))
    gauge:remove()
    sim:sink { shape = scenes.cube(2, 0.3, 0.45) }
    sim:step(3)
    assert.same({ 6, 6, 7 }, { #gauge, #follower, #late })
  end)

  it("gains rows in sim:run, and survives --resume", function()
    local project <close> = Project.new()
    local code = [[
      local gauge = sim:probe { particle = 1, every = 0.007 }
      local brief = sim:probe { at = { 0.5, 0.9 }, every = 0.003 }
      sim.saved.kept = sim:probe { at = { 0.5, 0.9 }, every = 0.011 }
      sim:run { duration = 0.1, on_resume = print, on_frame = function(frame)
        if frame == 2 then brief:remove() end
      end }
      print(#gauge, gauge, brief, sim.saved.kept, sim:hash())
    ]]
    local _, whole = project:run(code)
    project:run(code, "--checkpoint 1 --frames 3")
    local _, resumed = project:run(code, "--checkpoint 1 --resume")
    assert.matches("^15\t", whole)
    assert.equal("3\n" .. whole, resumed)
  end)

  it("refuses bad settings", function()
    local sim <close> = scenes.puddle()
    local at = { 0.5, 0.5 }
    refuses("either at", function() sim:probe {} end)
    refuses("either at", function() sim:probe { at = at, particle = 1 } end)
    refuses("outside the domain", function() sim:probe { at = { 2, 0 } } end)
    refuses("no particle 65", function() sim:probe { particle = 65 } end)
    refuses("every", function() sim:probe { at = at, every = -1 } end)
    refuses("did you mean 'stress'", function() sim:probe { at = at, fields = { "stres" } } end)
  end)
end)

describe("raycast", function()
  for dimension = 2, 3 do
    it(("finds the nearer of material and a collider, in %dD"):format(dimension), function()
      local function at(x, y) return scenes.at(dimension, x, y, 0.5) end
      local sim <close> = scenes.tank(dimension)
      assert.is_nil(sim:raycast { from = at(0, 0.5), direction = at(1, 0.5) - at(0, 0.5) })
      sim:add { positions = { at(0.8, 0.5), at(0.7, 0.5) }, material = sim:material "water" }
      local ball = sim:collider { shape = mpm.sphere { center = at(0.3, 0.5), radius = 0.1 } }
      local right = at(3, 0) - at(0, 0)
      local hit = assert(sim:raycast { from = at(-100, 0.56), direction = right })
      assert.equal(ball, hit.collider)
      assert.near(100.22, hit.distance, 1e-5)
      hit = assert(sim:raycast { from = at(0.5, 0.5), direction = right })
      assert.equal(2, hit.particle)
      assert.near(0, (hit.position - at(0.7 - 0.72 * sim.dx / 2, 0.5)):length(), 1e-6)
      assert.equal(0, sim:raycast({ from = at(0.3, 0.5), direction = right }).distance)
      assert.is_nil(sim:raycast { from = at(0.9, 0.5), direction = right })
      refuses("direction", function() sim:raycast { from = at(0, 0), direction = right * 0 } end)
    end)
  end
end)

describe("measuring", function()
  local function splash(settings, measures)
    settings.gravity = { 0, -10 }
    local sim <close> = scenes.tank(2, settings)
    local water = sim:material "water"
    sim:add { shape = scenes.cube(2, 0, 0.375), material = water, velocity = { 2, -1 } }
    local found = {}
    if measures then
      found.gauge = sim:probe { at = { 0.2, 0.1 }, every = 2.5 * sim.dt }
      found.follower = sim:probe { particle = 5, fields = { "pressure" }, every = 7 * sim.dt }
    end
    for i = 1, 3 do
      sim:step(13)
      found[i] = measures
        and {
          sim:totals { shape = scenes.cube(2, 0, 0.2) },
          sim:sum "stress",
          sim:sample("velocity", { { 0.1, 0.1 }, { 0.3, 0.2 } }):totable(),
          sim:raycast { from = { 0.2, 1 }, direction = { 0, -1 } },
        }
    end
    if measures then
      found.gauge, found.follower = cells_of(found.gauge), cells_of(found.follower)
    end
    return sim:hash(), found
  end

  for _, solver in ipairs { "mpm", "sph", "pbf", "incompressible" } do
    it("changes no result of " .. solver, function()
      local hash, found = splash({ solver = solver }, true)
      assert.equal(splash { solver = solver }, hash)
      assert.is_true(#found.gauge > 5 and found[3][4].particle > 0)
    end)
  end

  it("changes no result of heat, the air, an emitter or a rigid body", function()
    local function run(has_probe)
      local sim <close> = eventful_scene(2).sim
      sim:heater { shape = scenes.cube(2, 0, 0.6), power = 1e5 }
      sim:air { dx = 0.25 }
      if has_probe then
        sim:probe { at = { 0.55, 0.1 }, fields = { "temperature" }, every = 3e-3 }
      end
      sim:advance(0.05)
      return sim:hash()
    end
    assert.equal(run(false), run(true))
  end)

  it("gives the same bits however often the particles are sorted", function()
    assert.same({ splash({}, true) }, { splash({ tuning = { sort_interval = 1 } }, true) })
  end)
end)
