-- Water at rest has the pressure rho g h.
local mpm = require "mpmrt"

local DEPTH, DX, LAYERS, SAMPLES = 0.3, 0.01, 5, 100
local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 0.2, 0.4 } }, dx = DX }
sim:add {
  shape = mpm.box { min = { 0, 0 }, max = { 0.2, DEPTH } },
  material = sim:material "water",
}
sim:advance(3)

-- Means over each layer, and over one second.
local measured, expected = {}, {}
for _ = 1, SAMPLES do
  sim:advance(1 / SAMPLES)
  local positions, pressures = sim:read "position", sim:read "pressure"
  for i = 1, #positions do
    local _, y = positions:get(i)
    local layer = math.floor(y / 0.05) + 1
    measured[layer] = (measured[layer] or 0) + pressures:get(i)
    expected[layer] = (expected[layer] or 0) + 1000 * 9.81 * (DEPTH - y)
  end
end

local worst = 0
for layer = 1, LAYERS do
  local error = measured[layer] / expected[layer] - 1
  print(("%.2f to %.2f m: %+.2f%%"):format(0.05 * (layer - 1), 0.05 * layer, 100 * error))
  worst = math.max(worst, math.abs(error))
end
assert(worst < 0.03, "each layer's pressure must be right within 3%")
