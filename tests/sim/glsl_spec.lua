local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

describe("GLSL in a simulation", function()
  it("may name a member like a global or a parameter, or through a macro", function()
    local sim <close> = scenes.puddle()
    sim:kernel {
      params = { radius = 2, gain = 3 },
      buffers = { rows = mpm.buffer("float", { 100 }) },
      glsl = [[
        #define V velocity
        const int N = 2;
        const float k = 5.0;
        struct Ball { float radius, k, w[N]; };
        buffer rows { float gain[]; } given;
        uniform float weights[2] = float[](0, 1);
        void update(inout Particle p) {
            Ball b = Ball(radius, k, weights);
            p.V.x = b.radius * b.k + b.w[1] + gain * given.gain[0];
        }
      ]],
    }
    assert.equal(311, (sim:read("velocity"):get(1)))
  end)
end)

describe("a parameter that is declared as an integer", function()
  it("takes only what its type holds", function()
    local sim <close> = scenes.puddle()
    local kernel = sim:kernel {
      params = { n = 3 },
      glsl = "uniform uint n; void update(inout Particle p) { p.velocity.x = n; }",
    }
    assert.equal(3, (sim:read("velocity"):get(1)))
    refuses("n must be", function() kernel.n = 2.5 end)
    refuses("n must be", function() kernel.n = -1 end)
  end)
end)

describe("a mistake that the driver places elsewhere", function()
  it("points at the user's GLSL", function()
    local sim <close> = scenes.puddle()
    local update = "void update(inout Particle p) {}\n"
    for _, case in ipairs {
      { "own:1: check this GLSL", "void update() {}" },
      { "own:1: check this GLSL", "void update(inout Particle p) {" },
      { "own:1: the parameter of update must be inout", "void update(Particle p) {}" },
      { "own:2: a comment lacks", update .. "/* open" },
      { "own:2: GLSL is ASCII", update .. "float\u{A0}x;" },
      { "own:5: ", update .. '#if 0\n#include "lib/hash.glsl"\n#endif\nfloat x = nothing;' },
    } do
      refuses(case[1], function() sim:kernel { glsl = case[2], origin = "own" } end)
    end
  end)
end)
