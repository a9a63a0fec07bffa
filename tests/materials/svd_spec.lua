local mpm = require "mpmrt"
local scenes = require "support.scenes"

-- Each thread builds F from two rotations and known stretches, and reports on its decomposition.
local SOURCE = [[
  #include "lib/svd.glsl"
  layout(std430) buffer stretches { vec4 given[]; };
  layout(std430) buffer turns { vec4 quaternions[]; };
  layout(std430) buffer found { vec4 values[]; };
  layout(std430) buffer errors { float error[]; };

  mat3 rotation(vec4 q) {
    q = normalize(q);
    mat3 K = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
    return mat3(1.0) + 2.0 * q.w * K + 2.0 * K * K;
  }

  mat3 scaled(mat3 U, vec3 s) { return mat3(s.x * U[0], s.y * U[1], s.z * U[2]); }
  float size(mat3 A) { return sqrt(contract(A, A)); }

  void main() {
    uint i = mpm_index();
    if (i >= mpm_count) return;
    mat3 F = scaled(rotation(quaternions[2 * i]), given[i].xyz) * rotation(quaternions[2 * i + 1]);
    Svd s = svd(F - mat3(1.0));
    values[i] = vec4(1.0 + s.change, 0.0);
    error[i] = size(scaled(s.U, 1.0 + s.change) * transpose(s.V) - F)
      + size(s.U * transpose(s.U) - mat3(1.0)) + abs(determinant(s.U) - 1.0)
      + size(s.V * transpose(s.V) - mat3(1.0)) + abs(determinant(s.V) - 1.0);
  }
]]

describe("the SVD", function()
  local kernel, TRIALS = mpm.kernel(SOURCE), 200

  for name, stretches in pairs {
    distinct = { 2, 1.1, 0.6 },
    equal = { 1, 1, 1 },
    ["repeated greatest"] = { 1.5, 1.5, 0.7 },
    ["repeated least"] = { 1.5, 0.7, 0.7 },
    ["nearly repeated"] = { 1.00002, 1.00001, 1 },
    negative = { 1.4, 0.9, -0.5 },
    ["negative and repeated"] = { 1, 1, -1 },
    flat = { 1.2, 0.8, 0 },
  } do
    it(("finds %s stretches, and two rotations"):format(name), function()
      local random, turns = scenes.random(#name), { { 0, 0, 0, 1 }, { 0, 0, 0, 1 } }
      for i = 3, 2 * TRIALS do
        turns[i] = scenes.random_list(random, 4, 1)
      end
      local buffers = {
        stretches = mpm.buffer("vec4", TRIALS),
        turns = mpm.buffer("vec4", turns),
        found = mpm.buffer("vec4", TRIALS),
        errors = mpm.buffer("float", TRIALS),
      }
      buffers.stretches:fill { stretches[1], stretches[2], stretches[3], 0 }
      kernel:dispatch(TRIALS, buffers)
      assert.near(0, buffers.errors:reduce "sum" / TRIALS, 5e-6)
      assert.near(0, buffers.errors:reduce "max", 2e-5)
      for _, extreme in ipairs { "min", "max" } do
        local found = { buffers.found:reduce(extreme) }
        for k, stretch in ipairs(stretches) do
          assert.near(stretch, found[k], 5e-6)
        end
      end
    end)
  end
end)
