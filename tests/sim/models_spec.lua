require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local WAVE = "float wave_speed(Params m, Point p) { return 5.0; }\n"
local NO_STRESS = "mat3 kirchhoff_stress(Params m, inout Point p) { return mat3(0.0); }\n" .. WAVE

local function drop(material)
  local sim = scenes.tank(2)
  material = sim:material(material)
  sim:add { shape = scenes.cube(2, 0, 0.3), material = material, velocity = { 0, -1 } }
  return sim, material
end

describe("the tables to browse", function()
  it("list each parameter's default, range, unit and meaning", function()
    assert.same({
      default = 0.3,
      range = { min = 0, max = 0.499, excludes_min = false },
      unit = "",
      meaning = "sideways contraction",
    }, mpm.models.elastic.params.poisson_ratio)
    assert.is_nil(mpm.models.fluid.params.bulk_modulus.default)
    assert.matches("Tait", mpm.models.fluid.description)
  end)

  it("have presets that make the same material as their names", function()
    local sim <close> = scenes.tank(2)
    for name, preset in pairs(mpm.presets) do
      local by_name, by_table = sim:material(name), sim:material(preset)
      assert.same({ name, preset.model }, { by_table.name, by_table.model })
      for key in pairs(mpm.models[preset.model].params) do
        assert.equal(tostring(by_name[key]), tostring(by_table[key]))
      end
    end
  end)
end)

describe("a material's parameter", function()
  it("moves the time step when it is assigned", function()
    local sim <close>, solid = drop { model = "elastic", youngs_modulus = 1e8 }
    sim:step(3)
    local before = sim.dt
    solid.youngs_modulus = 4e8
    assert.near(0.5, sim.dt / before, 0.01)
  end)

  it("compiles nothing when it is assigned, and nor does a force's", function()
    local folder <close> = shell.folder()
    local script = [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1 }
      local water = sim:material "water"
      sim:add { shape = mpm.box { min = { 0, 0 }, max = { 0.5, 0.5 } }, material = water }
      local wind = sim:force { kind = "wind" }
      sim:step(5)
      local dumped = os.getenv "MPMRT_DUMP_SHADERS"
      for name in require("lfs").dir(dumped) do
        if name:find "%.comp$" then os.remove(dumped .. "/" .. name) end
      end
      water.viscosity, water.density, water.gamma, wind.drag, sim.damping = 3, 500, 2, 4, 1
      sim:step(5)
    ]]
    local command = "MPMRT_DUMP_SHADERS=%s %s -e %s && ls %s"
    local status, compiled =
      shell.run(command:format(folder.path, shell.mpmrt, shell.quote(script), folder.path))
    assert.same({ 0, "" }, { status, compiled })
  end)
end)

describe("a user's model", function()
  it("moves as a built-in one with the same text, beside it", function()
    mpm.model { name = "twin", glsl = shell.read "shaders/materials/neo_hookean.glsl" }
    assert.same(mpm.models.neo_hookean, mpm.models.twin)
    local positions = {}
    for i, model in ipairs { "neo_hookean", "twin" } do
      local sim <close> = drop { model = model, youngs_modulus = 2e4 }
      sim:add { shape = scenes.cube(2, 0.3, 0.5), material = sim:material "rubber" }
      sim:step(50)
      positions[i] = sim:read("position"):totable()
    end
    assert.array_near(positions[1], positions[2], 1e-7)
  end)

  it("advances its state once in each substep, however often stress is read", function()
    local model = mpm.model {
      name = "clock",
      glsl = [[
        STATE(ticks, 100, "", "substeps")
        STATE(age, 0, "s", "time")
        mat3 kirchhoff_stress(Params m, inout Point p) {
            p.ticks += 1.0;
            p.age += p.dt;
            return mat3(p.temperature - 293.15);
        }
      ]] .. WAVE,
    }
    local sim <close>, clock = drop { model = model }
    local other = sim:add { positions = { { 0.8, 0.8 } }, material = sim:material "water" }
    for _ = 1, 7 do
      sim:step(10)
      assert.near(0, sim:read("stress"):max(), 1e-3)
    end
    local ticks = sim:read "ticks"
    assert.same({ 170, 0 }, { ticks:get(1), ticks:get(#ticks + 1 - other.count) })
    assert.near(sim.time, sim:read("age"):get(1), 1e-6)
    ticks:set(1, 5)
    sim:write("ticks", ticks)
    sim:kernel {
      "void update(inout Particle p) { p.material = uint(id); }",
      params = { id = clock.id },
    }
    sim:step()
    ticks = sim:read "ticks"
    assert.same({ 6, 171, 101 }, { ticks:get(1), ticks:get(2), ticks:get(#ticks) })
    assert.equal(100, mpm.models.clock.state.ticks.default)
  end)

  it("may correct the strain, as a plastic model does", function()
    mpm.model {
      name = "capped",
      glsl = [[
        mat3 kirchhoff_stress(Params m, inout Point p) {
            p.H[1][1] = max(p.H[1][1], -0.01);
            return 1e4 * (p.H + transpose(p.H));
        }
      ]] .. WAVE,
    }
    local sim <close> = drop { model = "capped" }
    sim:advance(0.1)
    assert.near(0.99, select(4, sim:read("deformation"):min()), 1e-6)
    assert.near(0, select(2, sim:read("position"):max()), 0.2)
  end)

  it("that gives NaN is named", function()
    local stress = "mat3 kirchhoff_stress(Params m, inout Point p) { return mat3(%s); }"
    mpm.model { name = "brittle", glsl = stress:format "sqrt(p.H[1][1] + 0.01)" .. WAVE }
    local sim <close> = drop { model = "brittle", name = "glass" }
    refuses("(glass, of the model 'brittle' at ", function() sim:advance(1) end)
    assert.is_true(sim.time > 0 and sim:totals().kinetic_energy > 0)
  end)

  it("can be defined again, for materials that are made later", function()
    mpm.model { name = "draft", glsl = 'PARAM(old, 1, ANY, "", "")\n' .. NO_STRESS }
    local sim <close>, early = drop { model = "draft" }
    mpm.model { name = "draft", glsl = 'PARAM(new, 2.0f, ANY, "", "");\n' .. NO_STRESS }
    local late = sim:material { model = "draft" }
    sim:add { positions = { { 0.5, 0.5 } }, material = late }
    sim:step()
    assert.same({ 1, 2 }, { early.old, late.new })
    assert.is_nil(mpm.models.draft.params.old)
  end)

  it("refuses mistakes when it is defined", function()
    for text, glsl in pairs {
      ["lacks the function mat3 kirchhoff_stress"] = WAVE,
      ["glsl:2: write PARAM(name, default, range"] = "\nPARAM(a, 1)" .. NO_STRESS,
      ["outside its range"] = 'PARAM(a, 0, POSITIVE, "", "")' .. NO_STRESS,
      ["the range of a must be"] = 'PARAM(a, 0, BIG, "", "")' .. NO_STRESS,
      ["already has density"] = 'PARAM(density, 1, ANY, "", "")' .. NO_STRESS,
      ["already has mass"] = 'STATE(mass, 1, "", "")' .. NO_STRESS,
      ["closing quote"] = 'STATE(a, 1, "", ")\n' .. NO_STRESS,
      ["declare a PARAM"] = "uniform float k;" .. NO_STRESS,
      ["glsl:3: "] = NO_STRESS .. "float f() { return nothing; }",
    } do
      refuses(text, function() mpm.model { name = "wrong", glsl = glsl } end)
    end
    refuses("is built in", function() mpm.model { name = "fluid", glsl = NO_STRESS } end)
    refuses("needs name", function() mpm.model { glsl = NO_STRESS } end)
    assert.is_nil(mpm.models.wrong)
  end)
end)
