local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"
local slab = require "support.slab"

local at = scenes.at
local WATER = { "water", bulk_modulus = 1e5 }

-- The values are exact as floats, and no matrix is symmetric.
local function declare_all(sim)
  local turn = sim.dimension == 2 and { 1, 2, 3, 4 } or { 1, 2, 3, 4, 5, 6, 7, 8, 9 }
  local defaults = { dye = 0.25, tag = 4000000001, turn = turn }
  defaults.drift = { table.unpack(turn, 1, sim.dimension) }
  sim:field { name = "dye", default = defaults.dye, unit = "kg/m^3" }
  sim:field { name = "tag", type = "uint", default = defaults.tag }
  sim:field { name = "drift", type = "vector", default = defaults.drift }
  sim:field { name = "turn", type = "matrix", default = defaults.turn }
  return defaults
end

local function shifted(default, amount)
  if type(default) == "number" then return default + amount end
  local row = {}
  for k, value in ipairs(default) do
    row[k] = value + amount
  end
  return row
end

-- Each particle up to `last` has the default plus its id, and the later ones have the default.
local function expected_rows(sim, default, last)
  local rows = {}
  for row, id in ipairs(sim:read("id"):totable()) do
    rows[row] = shifted(default, id <= last and id or 0)
  end
  return rows
end

local function mark(sim, defaults)
  for name, default in pairs(defaults) do
    sim:write(name, expected_rows(sim, default, math.huge))
  end
end

local function assert_marked(sim, defaults, last)
  for name, default in pairs(defaults) do
    assert.same(expected_rows(sim, default, last), sim:read(name):totable())
  end
end

describe("a script's own field", function()
  for _, case in ipairs(scenes.SOLVERS) do
    local solver, dimension = table.unpack(case)
    local title = "stays with its particle in %dD %s, and new ones get its default"
    it(title:format(dimension, solver), function()
      local sim <close> = scenes.tank(dimension, { solver = solver, walls = { xmax = "open" } })
      local water = sim:material(WATER)
      local box =
        mpm.box { min = at(dimension, 0.75, 0.5, 0.5), max = at(dimension, 1, 0.625, 0.625) }
      local first = sim:add { shape = box, material = water, velocity = at(dimension, 4, 0, 0) }
      local defaults = declare_all(sim)
      assert_marked(sim, defaults, 0)
      mark(sim, defaults)
      sim:add { shape = scenes.cube(dimension, 0.125, 0.25), material = water }
      local tap = sim:emitter {
        shape = mpm.sphere { center = at(dimension, 0.4, 0.8, 0.5), radius = 0.06 },
        material = water,
        velocity = at(dimension, 0, -3, 0),
      }
      sim:advance(0.03)
      local left = sim:totals({ body = first }).count
      assert.is_true(tap.emitted > 0 and left > 0 and left < first.count)
      assert_marked(sim, defaults, first.count)
    end)
  end

  for _, case in ipairs { { "mpm", 2 }, { "mpm", 3 }, { "sph", 2 } } do
    local solver, dimension = table.unpack(case)
    it(("is a member of a kernel's particle in %dD %s"):format(dimension, solver), function()
      local sim <close> = scenes.tank(dimension, { solver = solver })
      local defaults = declare_all(sim)
      sim:add { shape = scenes.cube(dimension, 0.5, 0.625), material = sim:material(WATER) }
      sim:kernel {
        when = "substep",
        update = function(particle)
          particle.dye, particle.drift = particle.dye + 1, particle.turn * particle.drift
        end,
      }
      sim:step(2)
      sim:kernel "void update(inout Particle p) { p.tag += p.id; p.turn[1][0] = p.dye; }"
      local drift = dimension == 2 and { 27, 59 } or { 228, 516, 804 }
      defaults.turn[2] = 2.25
      assert.same(expected_rows(sim, 2.25, 0), sim:read("dye"):totable())
      assert.same(expected_rows(sim, drift, 0), sim:read("drift"):totable())
      assert.same(expected_rows(sim, defaults.turn, 0), sim:read("turn"):totable())
      assert.same(expected_rows(sim, defaults.tag, math.huge), sim:read("tag"):totable())
    end)
  end

  it("leaves the motion's bits alone", function()
    local function run(with_fields)
      local sim <close> = scenes.tank(2)
      if with_fields then declare_all(sim) end
      sim:add { shape = scenes.cube(2, 0, 0.25), material = sim:material "jelly" }
      sim:advance(0.02)
      return { sim:read("position"):bytes(), sim:read("stress"):bytes() }
    end
    assert.same(run(false), run(true))
  end)

  it("goes to both halves of a particle that splits", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, dt = 0.004 })
    local body = sim:add {
      shape = scenes.cube(2, 0.4375, 0.5625),
      material = sim:material { model = "neo_hookean", youngs_modulus = 1 },
      velocity = function(x) return { 10 * (x.x - 0.5), 0 } end,
    }
    sim:field { name = "home", type = "vector" }
    sim:write("home", sim:read "position")
    sim:step(70)
    assert.is_true(sim.count > body.count)
    -- The body stretches along x, so each half keeps the height at which its parent began.
    local homes = sim:read("home"):totable()
    local moves = sim:read("displacement"):totable()
    for row, position in ipairs(sim:read("position"):totable()) do
      assert.near(position.y - moves[row].y, homes[row].y, 1e-4)
    end
    for row = body.count + 1, sim.count do
      local is_parents = false
      for parent = 1, body.count do
        is_parents = is_parents or (homes[parent] - homes[row]):length() == 0
      end
      assert.is_true(is_parents)
    end
  end)

  it("is kept through a change of phase, and of material", function()
    local sim <close> = slab.sim()
    local ice, dust = sim:material "ice", slab.material(sim)
    sim:add { shape = slab.part(0, 0.1), material = ice, temperature = 260 }
    local defaults = declare_all(sim)
    mark(sim, defaults)
    local hot, ids = {}, {}
    for row = 1, sim.count do
      hot[row], ids[row] = 300, dust.id
    end
    sim:write("temperature", hot)
    assert.equal(0, slab.share_of(sim, ice))
    assert_marked(sim, defaults, sim.count)
    sim:write("material", ids)
    assert_marked(sim, defaults, sim.count)
  end)

  it("is listed, inspected, copied to a buffer and exported", function()
    local sim <close> = scenes.puddle()
    local folder <close> = shell.folder()
    mark(sim, declare_all(sim))
    local fields = sim:fields()
    local dye = { type = "float", width = 1, unit = "kg/m^3", writable = true, default = 0.25 }
    assert.same(dye, fields.dye)
    assert.same({ type = "mat3", width = 9, unit = "Pa", writable = false }, fields.stress)
    assert.same({ "uint", 4000000001 }, { fields.tag.type, fields.tag.default })
    assert.same({ 1, 2, 3, 4 }, fields.turn.default)
    local readings = sim:inspect(3)
    assert.same({ value = 3.25, unit = "kg/m^3", stage = "script", time = 0 }, readings.dye)
    assert.same({ 4000000004, { 4, 5, 6, 7 } }, { readings.tag.value, readings.turn.value })
    assert.equal(sim:read("drift"):bytes(), sim:buffer("drift"):read():bytes())
    sim:export(folder / "all.csv")
    local head, row = shell.read(folder / "all.csv"):match "(.-)\n(.-)\n"
    assert.matches(",dye,tag,drift_x,drift_y,turn_xx,turn_xy,turn_yx,turn_yy$", head)
    assert.matches(",1.25,4000000002,2,3,2,3,4,5$", row)
    sim:field { name = "frame", type = "matrix", default = mpm.identity }
    assert.same({ 1, 0, 0, 1 }, { sim:read("frame"):get(1) })
  end)

  it("colours a picture as a built-in field with the same values does #tools", function()
    local sim <close> = scenes.tank(2)
    local folder <close> = shell.folder()
    sim:add { shape = scenes.cube(2, 0, 1), material = sim:material "water" }
    sim:write("velocity", sim:read "position")
    sim:field { name = "drift", type = "vector" }
    local function left_half(color)
      sim:render(folder / "a.png", { color = color, range = { 0, 1 }, width = 160, height = 90 })
      mpm.flush()
      local command = "convert %s -crop 50%%x100%%+0+0 rgb:- | cksum"
      return select(2, shell.run(command:format(folder / "a.png")))
    end
    local wanted = left_half "velocity_y"
    assert.not_equal(wanted, left_half "drift_y")
    sim:write("drift", sim:read "velocity")
    assert.equal(wanted, left_half "drift_y")
  end)

  it("is hashed, whether it is written or a default", function()
    local function hash_with(default)
      local sim <close> = scenes.puddle()
      sim:field { name = "dye", default = default }
      local before = sim:hash()
      sim:write("dye", sim:read "dye")
      assert.equal(before, sim:hash())
      mark(sim, { dye = 0 })
      assert.not_equal(before, sim:hash())
      return before
    end
    assert.not_equal(hash_with(1), hash_with(2))
  end)

  for _, way in ipairs { "snapshot", "checkpoint" } do
    local function keep(sim, folder)
      if way == "snapshot" then return sim:snapshot() end
      sim:save(folder / "a.mpm")
      return folder / "a.mpm"
    end

    it("comes back from a " .. way .. ", whether or not it has been declared again", function()
      local folder <close> = shell.folder()
      local sim <close> = scenes.puddle()
      local defaults = declare_all(sim)
      mark(sim, defaults)
      sim:step(3)
      local state = keep(sim, folder)
      sim:step(3)
      for _, declares in ipairs { true, false } do
        local other <close>, water = scenes.puddle()
        if declares then declare_all(other) end
        other:restore(state)
        other:step(3)
        assert.equal(sim:hash(), other:hash())
        assert.same(sim:fields(), other:fields())
        other:add { shape = scenes.cube(2, 0, 0.125), material = water }
        assert_marked(other, defaults, 64)
      end
    end)

    it("goes back to its default if the " .. way .. " is older", function()
      local folder <close> = shell.folder()
      local sim <close> = scenes.puddle()
      local state = keep(sim, folder)
      local defaults = declare_all(sim)
      mark(sim, defaults)
      sim:restore(state)
      assert_marked(sim, defaults, 0)
    end)

    it("refuses a " .. way .. " that has another field of its name", function()
      local folder <close> = shell.folder()
      local sim <close> = scenes.puddle()
      sim:field { name = "dye" }
      local state = keep(sim, folder)
      for message, settings in pairs {
        ["the field 'dye' is a float in"] = { name = "dye", type = "uint" },
        ["the field 'dye' has another default"] = { name = "dye", default = 1 },
      } do
        local other <close> = scenes.puddle()
        other:field(settings)
        local hash = other:hash()
        refuses(message, function() other:restore(state) end)
        assert.equal(hash, other:hash())
      end
    end)
  end

  it("survives --resume, even if on_frame made it", function()
    local project <close> = require("support.project").new()
    local code = [[
      local p = mpm.params { duration = 0.04 }
      sim:field { name = "dye", default = 2 }
      local extra = sim:add { positions = { { 0.2, 0.5 } }, material = sim:material "jelly" }
      sim:run { duration = p.duration, fps = 100, on_frame = function(frame)
        if frame == 1 then sim:field { name = "age", type = "uint", default = 7 } end
        if frame == 2 then extra:remove() end
        for _, name in ipairs { "dye", "age" } do
          local rows = sim:read(name)
          rows:set(1, rows:get(1) + frame)
          sim:write(name, rows)
        end
      end }
      print(sim.count, sim:read("dye"):get(1), sim:read("age"):get(1), sim:hash())
    ]]
    local _, unbroken = project:run(code)
    assert.matches("^1\t12.0\t17\t", unbroken)
    project:run(code, "duration=0.03 --checkpoint 1")
    local status, resumed, messages = project:program "scene.lua --checkpoint 1 --resume"
    assert.matches("checkpoint_0003", messages)
    assert.same({ 0, unbroken }, { status, resumed })
  end)

  it("is refused with a bad name, type or default, and nothing changes", function()
    local sim <close> = scenes.puddle()
    sim:material "snow"
    sim:field { name = "dye" }
    sim:field { name = "flow_x" }
    local before = sim:fields()
    for _, case in ipairs {
      { "needs name", {} },
      { "letters, digits and underscores", { name = "my dye" } },
      { "letters, digits and underscores", { name = "" } },
      { "letters, digits and underscores", { name = ("a"):rep(80) } },
      { "lower-case letter", { name = "DIM" } },
      { "reserved in GLSL", { name = "sample" } },
      { "reserved in GLSL", { name = "mat2x3" } },
      { "reserved in GLSL", { name = "a__b" } },
      { "has a meaning in", { name = "grid" } },
      { "has a meaning in", { name = "speed" } },
      { "already have a field named 'dye'", { name = "dye" } },
      { "already have a field named 'damage'", { name = "damage" } },
      { "a component of the field 'stress'", { name = "stress_xy" } },
      { "a component of the field 'flow'", { name = "flow", type = "vector" } },
      { "already a state of the model 'snow'", { name = "plastic_volume" } },
      { "'vector'", { name = "a", type = "vecter" } },
      { "default must be a finite number", { name = "a", default = 0 / 0 } },
      { "default must be a finite number", { name = "a", default = 1e39 } },
      { "default must be a whole number from 0", { name = "a", type = "uint", default = -1 } },
      { "must be a number", { name = "a", default = { 1, 2 } } },
      { "a list of 2 numbers", { name = "a", type = "vector", default = { 1, 2, 3 } } },
      { "a list of 4 numbers", { name = "a", type = "matrix", default = 1 } },
      { "unit may have up to", { name = "a", unit = ("m"):rep(40) } },
    } do
      refuses(case[1], function() sim:field(case[2]) end)
    end
    assert.same(before, sim:fields())
  end)

  it("refuses a later state or varied parameter of its name, and a field with no room", function()
    local sim <close>, water = scenes.puddle()
    sim:field { name = "viscosity" }
    sim:field { name = "plastic_volume" }
    local shape, vary = scenes.cube(2, 0, 0.125), { viscosity = function() return 1 end }
    refuses("'viscosity' is a field of the script's own", function()
      sim:add { shape = shape, material = water, vary = vary }
    end)
    refuses("'plastic_volume' is a field of the script's own", function()
      sim:add { shape = shape, material = sim:material "snow" }
    end)
    refuses("do not fit in the 96 numbers", function()
      for i = 1, 24 do
        sim:field { name = "m" .. i, type = "matrix" }
      end
    end)
    assert.equal(64, #sim:read "m1")
  end)
end)
