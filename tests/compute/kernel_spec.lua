require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local shell = require "support.shell"

local SCALE = [[
  layout(std430) buffer values { float v[]; };
  uniform float factor;
  uniform float offset = 0.5;
  uniform int unused;
  void main() { uint i = mpm_index(); if (i < mpm_count) v[i] = v[i] * factor + offset; }
]]

describe("a kernel", function()
  it("takes blocks and uniforms by name, and sees the dispatch before it", function()
    local values, scale = mpm.buffer("float", { 1, 2, 3 }), mpm.kernel(SCALE)
    scale:dispatch(3, { values = values, factor = 2, offset = 0, unused = 1 })
    scale:dispatch(2, { values = values, factor = 10 })
    scale:dispatch(0, { values = values, factor = 0 })
    assert.same({ 20.5, 40.5, 6 }, values:read():totable())
  end)

  it("reaches each of 20 million elements once", function()
    local count = 20000003
    local values <close> = mpm.buffer("uint", count + 1)
    mpm
      .kernel([[
      buffer values { uint v[]; };
      void main() { if (mpm_index() < mpm_count) atomicAdd(v[mpm_index()], mpm_index() + 1u); }
    ]])
      :dispatch(count, { values = values })
    assert.equal(count * (count + 1) // 2, values:reduce "sum")
    local rows = values:read()
    assert.same(
      { 1, 2 ^ 24 + 1, count, 0 },
      { rows:get(1), rows:get(2 ^ 24 + 1), rows:get(count), rows:get(count + 1) }
    )
  end)

  it("has the library, defines, its own group size, and matrices by rows", function()
    local matrices, out =
      mpm.buffer("mat3", { { 1, 2, 0, 0, 1, 0, 0, 0, 1 } }), mpm.buffer("vec3", 2)
    local kernel = mpm.kernel {
      defines = { ROWS = 2, HALF = 0.5, KIND = "vec3" },
      source = [[
        #version 430
        #include "lib/math.glsl"
        layout(local_size_x = 2) in;
        buffer matrices { mat3 m[]; };
        buffer result { KIND r[]; };
        uniform mat3 turn;
        uniform bool on;
        uniform vec3 points[ROWS];
        void main() {
            uint i = mpm_index();
            if (on && i < mpm_count) r[i] = turn * m[0] * points[i] + HALF * trace(m[0]);
        }
      ]],
    }
    kernel:dispatch(2, {
      matrices = matrices,
      result = out,
      turn = { 0, 0, 1, 1, 0, 0, 0, 1, 0 },
      on = true,
      points = { { 0, 1, 0 }, { 0, 0, 1 } },
    })
    assert.array_near({ { 1.5, 3.5, 2.5 }, { 2.5, 1.5, 1.5 } }, out:read(), 0)
  end)

  it("refuses wrong arguments, and runs nothing", function()
    local values, scale, gone =
      mpm.buffer("float", { 1 }), mpm.kernel(SCALE), mpm.buffer("float", 1)
    gone:release()
    for text, arguments in pairs {
      ["did you mean 'factor'?"] = { values = values, facter = 2 },
      ["the uniform factor is missing"] = { values = values },
      ["the block values is missing"] = { factor = 2 },
      ["takes 1 finite number"] = { values = values, factor = { 1, 2 } },
      ["values must be a buffer"] = { values = { 1 }, factor = 2 },
      ["the buffer is of int"] = { values = mpm.buffer("int", 1), factor = 2 },
      ["padded to four"] = { values = mpm.buffer("vec3", 1), factor = 2 },
      ["released"] = { values = gone, factor = 2 },
    } do
      refuses(text, function() scale:dispatch(1, arguments) end)
    end
    refuses("must be from 0", function() scale:dispatch(-1, { values = values, factor = 2 }) end)
    refuses(
      "did you mean 'lib/math.glsl'?",
      function() mpm.kernel('#include "lib/mth.glsl"\n' .. SCALE) end
    )
    assert.equal(1, values:read():get(1))
  end)
end)

describe("an error in GLSL points at its own file and line, in", function()
  local FAULTS = { "x = nothing;", "float y = ;" }
  local USES = {
    ["a kernel"] = { "mpm.kernel { %s }", "source", "void main() {" },
    ["a force"] = { "sim:force { %s }", "glsl", "vecd acceleration(vecd x, vecd v, float t) {" },
    ["a particle kernel"] = { "sim:kernel { %s }", "glsl", "void update(inout Particle p) {" },
    ["a model"] = {
      "mpm.model { name = 'm', %s }",
      "glsl",
      "float wave_speed(Params m, Point p); mat3 kirchhoff_stress(Params m, inout Point p) {",
    },
  }
  local START = [[
    local mpm = require "mpmrt"
    local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } }
  ]]

  for name, use in pairs(USES) do
    it(name, function()
      local folder <close> = shell.folder()
      for i, fault in ipairs(FAULTS) do
        local glsl = ('#include "lib/hash.glsl"\n/* two\nlines */ %s\n%s\n}'):format(use[3], fault)
        local line_end = i == 1 and "\n" or "\r\n"
        shell.write(folder / "own.glsl", (glsl:gsub("\n", line_end)))
        for place, given in pairs {
          ["own.glsl:4: "] = "file = 'own.glsl'",
          ["scene.lua:7: "] = ("%s = [[\n%s]]"):format(use[2], glsl),
        } do
          local script = (START .. use[1]:format(given)):gsub("\n", line_end)
          local ok, message = pcall(dofile, shell.write(folder / "scene.lua", script))
          assert.is_false(ok)
          assert.matches("compile:\n" .. folder / place, message, 1, true)
        end
      end
    end)
  end
end)
