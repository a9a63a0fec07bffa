-- PBF moves particles along the gradient of its density constraint. Is that the constraint's own?
-- Central differences approach it as the square of their step, until floats run out of digits.
local mpm = require "mpmrt"

local SOURCE = [[
  #include "lib/smoothing.glsl"
  layout(std430) buffer places { vec4 x[]; };
  layout(std430) buffer moves { vec4 move[]; };
  layout(std430) buffer found { float constraint, slope; };
  uniform float shift;

  // That of the first particle, once each has moved by `shift` times its move.
  void main() {
    if (mpm_index() > 0u) return;
    constraint = -1.0;
    slope = 0.0;
    for (int j = 0; j < x.length(); j++) {
      vec3 parting = vec3(move[0] - move[j]), offset = vec3(x[0] - x[j]) + shift * parting;
      constraint += LATTICE_SHARE * kernel_at(offset).x;
      slope += LATTICE_SHARE * kernel_at(offset).y * dot(offset, parting);
    }
  }
]]

---@param reach number
---@return mpmrt.Buffer vectors the first is zero
local function scattered(reach)
  local function any() return reach * (2 * math.random() - 1) end
  local rows = { { 0, 0, 0, 0 } }
  for i = 2, 40 do
    rows[i] = { any(), any(), any(), 0 }
  end
  return mpm.buffer("vec4", rows)
end

math.randomseed(1)
local places, moves, found = scattered(0.8), scattered(1), mpm.buffer("float", 2)

---@param kernel mpmrt.Kernel
---@param shift number in cells
---@return number[] constraint and its slope
local function evaluate(kernel, shift)
  kernel:dispatch(1, { places = places, moves = moves, found = found, shift = shift })
  return found:read():totable()
end

local results = mpm.table { "kernel", "step (cells)", "by differences", "gradient" }
local errors = mpm.table { "step (cells)", "wendland", "poly6" }
for halvings = 5, 12 do
  local step = 0.5 ^ halvings
  local row = { step }
  for i, name in ipairs { "wendland", "poly6" } do
    local defines = { POLY6 = name == "poly6", SMOOTHING_RADIUS = 1.0 }
    local kernel = mpm.kernel { source = SOURCE, defines = defines }
    local estimate = (evaluate(kernel, step)[1] - evaluate(kernel, -step)[1]) / (2 * step)
    local gradient = evaluate(kernel, 0)[2]
    results:add { name, step, estimate, gradient }
    row[i + 1] = math.abs(estimate / gradient - 1)
  end
  errors:add(row)
end
print(results)
errors:plot(mpm.output "density_gradient.png", {
  title = "The density constraint's gradient against central differences",
  y_label = "relative difference",
  style = "both",
  log = "xy",
})
