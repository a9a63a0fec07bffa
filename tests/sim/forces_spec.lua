require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local function weightless(dimension)
  local sim = scenes.tank(dimension, { gravity = scenes.at(dimension, 0) })
  return sim, sim:material { model = "dust" }
end

-- The acceleration of lone particles at these places.
local function felt(positions, settings, seed)
  local sim <close> =
    scenes.tank(#positions[1], { gravity = scenes.at(#positions[1], 0), seed = seed })
  sim:add { positions = positions, material = sim:material { model = "dust" } }
  sim:force(settings)
  return sim:read "acceleration"
end

local SPRING = "vecd acceleration(vecd x, vecd v, float t) { return stiffness * (anchor - x); }"

describe("a force", function()
  it("of wind relaxes the velocity at its drag, however great", function()
    for _, drag in ipairs { 0.5, 1e7 } do
      local sim <close>, dust = weightless(2)
      sim:add { positions = { { 0.1, 0.5 } }, material = dust }
      sim:force { kind = "wind", velocity = { 3, 0 }, drag = drag }
      sim:advance(0.2)
      assert.array_near({ { 3 * (1 - math.exp(-0.2 * drag)), 0 } }, sim:read "velocity", 1e-4)
    end
  end)

  it("of wind lets particles and free bodies fall at g / drag", function()
    for _, drag in ipairs { 200, 1e4 } do
      local sim <close> = scenes.tank(2)
      local dust = sim:material { model = "dust" }
      sim:add { positions = { { 0.2, 0.5 } }, material = dust }
      local shape = mpm.sphere { center = { 0.7, 0.5 }, radius = 0.1 }
      local ball = sim:collider { shape = shape, density = 500 }
      sim:force { kind = "wind", drag = drag }
      sim:advance(8 / drag)
      assert.near(-9.81, select(2, sim:read("velocity"):get(1)) * drag, 0.0981)
      assert.near(-9.81, ball.velocity.y * drag, 0.0981)
    end
  end)

  it("of wind takes no substep under a microsecond, whatever its drag", function()
    local sim <close> = scenes.tank(2)
    sim:add { positions = { { 0.2, 0.5 } }, material = sim:material { model = "dust" } }
    sim:force { kind = "wind", drag = 1e9 }
    sim:advance(2e-5)
    assert.near(20, sim.steps, 1)
    assert.near(0, select(2, sim:read("velocity"):get(1)), 1e-5)
  end)

  it("of wind warns once of a fixed dt that is too long for its drag", function()
    local _, _, messages = shell.code [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dt = 1e-3 }
      sim:force { kind = "wind", drag = 1000 }
      sim:step(2)
      sim:step(2)
    ]]
    assert.equal(1, select(2, messages:gsub("fall 1.58 times as fast", "")))
  end)

  it("of an attractor or a vortex has its strength at its radius", function()
    local places = { { 0.6, 0.5 }, { 0.5, 0.1 }, { 0.3, 0.5 } }
    local settings = { kind = "attractor", center = { 0.5, 0.5 }, strength = 8, radius = 0.2 }
    assert.array_near({ { -4, 0 }, { 0, 2 }, { 8, 0 } }, felt(places, settings), 1e-3)
    settings.kind = "vortex"
    assert.array_near({ { 0, 4 }, { 4, 0 }, { 0, -8 } }, felt(places, settings), 1e-3)
    settings.center, settings.radius = { 0.5, 0.5, 0.5 }, nil
    assert.array_near({ { 0, 0, -8 } }, felt({ { 0.9, 0.1, 0.5 } }, settings), 1e-3)
    settings.axis = { 0, 0, -2 }
    assert.array_near({ { 0, -8, 0 } }, felt({ { 0.9, 0.5, 0.1 } }, settings), 1e-3)
  end)

  it("of turbulence has its strength as its root mean square, and follows the seed", function()
    local places, squares = {}, 0
    for i = 0, 124 do
      places[i + 1] = { 0.1 + i % 5 * 0.2, 0.1 + i // 5 % 5 * 0.2, 0.1 + i // 25 * 0.2 }
    end
    local settings = { kind = "turbulence", strength = 3, size = 0.13 }
    for _, a in ipairs(felt(places, settings):totable()) do
      squares = squares + a:dot(a)
    end
    assert.near(3, math.sqrt(squares / #places), 0.3)
    assert.not_array_near(felt(places, settings), felt(places, settings, 1), 1)
  end)

  it("of a load stays with the particles that it began with", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local jelly = sim:material "jelly"
    sim:add { shape = scenes.cube(2, 0.2, 0.4), material = jelly }
    local edge = mpm.box { min = { 0.35, 0 }, max = { 0.45, 1 } }
    local load = sim:force { kind = "load", shape = edge, total = { 100, 0 } }
    sim:advance(0.1)
    load.total = { 100, 50 }
    local later = sim:add { positions = { { 0.4, 0.9 } }, material = jelly }
    sim:advance(0.3)
    assert.is_true(sim:totals().center_of_mass.x > 0.45)
    assert.vector_near({ 40, 15 }, sim:totals().momentum, 1e-3)
    assert.vector_near({ 0, 0 }, sim:totals({ body = later }).momentum, 0)
  end)

  it("of a load gets back from a snapshot the particles that bear it", function()
    local function loaded(shape)
      local sim, dust = weightless(2)
      sim:add { positions = { { 0.2, 0.2 }, { 0.2, 0.8 }, { 0.8, 0.8 } }, material = dust }
      sim:force { kind = "load", shape = shape, total = { 0, -1 } }
      return sim
    end
    local lower <close> = loaded(scenes.cube(2, 0, 0.5))
    local upper <close> = loaded(mpm.box { min = { 0, 0.5 }, max = { 1, 1 } })
    local borne = lower:read("acceleration"):totable()
    assert.are_not.same(borne, upper:read("acceleration"):totable())
    upper:restore(lower:snapshot())
    assert.same(borne, upper:read("acceleration"):totable())
  end)

  it("acts only in its shape and on its material, and adds to others", function()
    local sim <close>, dust = weightless(2)
    local other = sim:material { model = "dust" }
    sim:add { positions = { { 0.2, 0.2 }, { 0.8, 0.2 } }, material = dust }
    sim:add { positions = { { 0.2, 0.8 }, { 0.8, 0.8 } }, material = other }
    sim:force { kind = "uniform", acceleration = { 1, 0 }, material = other }
    for strength, shape in pairs {
      [2] = mpm.box { min = { 0, 0 }, max = { 0.3, 1 } },
      [4] = mpm.sphere { center = { 0.7, 0.2 }, radius = 0.11 },
      [8] = mpm.cylinder { from = { 0, 0 }, to = { 0.79, 0.79 }, radius = 0.1 },
    } do
      sim:force { kind = "uniform", acceleration = { 0, strength }, shape = shape }
    end
    assert.array_near({ { 0, 10 }, { 0, 4 }, { 1, 2 }, { 1, 0 } }, sim:read "acceleration", 1e-4)
  end)

  it("of the script's own swings at its period, and can be steered and removed", function()
    local sim <close>, dust = weightless(3)
    sim:add { positions = { { 0.7, 0.5, 0.5 } }, material = dust }
    local spring =
      sim:force { params = { stiffness = 40, anchor = { 0.5, 0.5, 0.5 } }, glsl = SPRING }
    sim:advance(math.pi / math.sqrt(40))
    assert.array_near({ { 0.3, 0.5, 0.5 } }, sim:read "position", 1e-3)
    spring.stiffness = 400
    sim:advance(math.pi / 20 / 2)
    assert.array_near({ { 4, 0, 0 } }, sim:read "velocity", 2e-2)
    spring:remove()
    spring:remove()
    assert.conserves(sim, { momentum = 1e-6 }, function() sim:advance(0.05) end)
    refuses("removed", function() return spring.stiffness end)
  end)

  it("that starts from nothing gets a short enough time step", function()
    local sim <close>, dust = weightless(2)
    sim:add { positions = { { 0.2, 0.5 } }, material = dust }
    sim:force "vecd acceleration(vecd x, vecd v, float t) { return vecd(sin(10.0 * t), 0.0); }"
    sim:advance(0.5)
    assert.array_near({ { (1 - math.cos(5)) / 10, 0 } }, sim:read "velocity", 2e-3)
  end)

  it("may use names that another force, or the runtime, has too", function()
    local sim <close>, dust = weightless(2)
    sim:add { positions = { { 0.5, 0.5 } }, material = dust }
    for _, size in ipairs { "1.0", "2.0" } do
      sim:force {
        params = { dx = 10, on = true },
        glsl = "const float gather = " .. size .. [[;
          uniform float dx;
          float scatter() { return on ? gather * dx : 0.0; }
          vec2 acceleration(vec2 x, vec2 v, float t) { return vec2(scatter(), 0); }
        ]],
      }
    end
    collectgarbage()
    assert.array_near({ { 30, 0 } }, sim:read "acceleration", 1e-3)
  end)

  it("gives the same bits however the calls are split", function()
    local hashes = {}
    for i, tuning in ipairs { {}, { sort_interval = 2, group_size = 32 } } do
      local sim <close> = scenes.puddle { tuning = tuning }
      sim:force { kind = "turbulence", strength = 50, size = 0.3, frequency = 9 }
      for _ = 1, i * i do
        sim:step(100 // (i * i))
      end
      hashes[i] = sim:hash()
    end
    assert.equal(hashes[1], hashes[2])
  end)

  it("that turns NaN is named, and the state before that is kept", function()
    local sim <close> = scenes.puddle()
    sim:force { kind = "wind" }
    local line = debug.getinfo(1).currentline + 1
    local bad = sim:force "vecd acceleration(vecd x, vecd v, float t) { return x * sqrt(.01 - t); }"
    refuses(
      ("forces_spec.lua:%d gives an acceleration that is NaN"):format(line),
      function() sim:advance(1) end
    )
    assert.near(0.01, sim.time, 1e-3)
    bad:remove()
    sim:advance(0.01)
    assert.near(-0.196, sim:totals().momentum.y / sim:totals().mass, 1e-2)
  end)

  it("refuses mistakes, and leaves the simulation as it was", function()
    local sim <close> = scenes.puddle()
    local twin <close> = scenes.puddle()
    for text, settings in pairs {
      ["did you mean 'wind'?"] = { kind = "wnd" },
      ["did you mean 'drag'?"] = { kind = "wind", darg = 1 },
      ["did you mean 'shape'?"] = { kind = "wind", shap = 1 },
      ["unknown force key 'gust'"] = { kind = "wind", params = { gust = 1 } },
      ["unknown force key 'axis'"] = {
        kind = "vortex",
        center = { 0, 0 },
        strength = 1,
        axis = { 0, 1 },
      },
      ["at least 0 1/s"] = { kind = "wind", drag = -1 },
      ["velocity must be a vector of 2"] = { kind = "wind", velocity = { 1, 0, 0 } },
      ["needs total"] = { kind = "load" },
      ["reaches no particle"] = { kind = "load", total = { 1, 0 }, shape = scenes.cube(2, 0, 0.1) },
      ["either a kind"] = { kind = "wind", glsl = SPRING },
      ["lacks the function vecd acceleration"] = { glsl = "void main() {}" },
      ["anchor"] = { glsl = SPRING, params = { stiffness = 1 } },
      ["stiffness must be a finite number"] = { glsl = SPRING, params = { stiffness = "1" } },
      ["the uniform anchor has no value"] = {
        glsl = "uniform vec2 anchor;" .. SPRING,
        params = { stiffness = 1 },
      },
      ["already has a field or method remove"] = { glsl = SPRING, params = { remove = 1 } },
    } do
      refuses(text, function() sim:force(settings) end)
    end
    sim:step(3)
    twin:step(3)
    assert.equal(twin:hash(), sim:hash())
    local wind = sim:force { kind = "wind" }
    refuses("but is NaN", function() wind.drag = 0 / 0 end)
    refuses("fixed when the force is made", function() wind.kind = "load" end)
    refuses("read-only copy", function() wind.velocity.x = 1 end)
  end)
end)
