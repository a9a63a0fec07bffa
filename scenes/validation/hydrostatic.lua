-- Water at rest has the pressure rho g h.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "hydrostatic",
  title = "Hydrostatic pressure",
  reference = "rho g times the depth, as a mean over each layer and over one second.",
}

local DEPTH, DX, LAYERS, SAMPLES = 0.3, 0.01, 5, 100
local sim = case:simulation { domain = { min = { 0, 0 }, max = { 0.2, 0.4 } }, dx = DX }
sim:add {
  shape = mpm.box { min = { 0, 0 }, max = { 0.2, DEPTH } },
  material = sim:material "water",
}
sim:advance(3)

local measured, expected, counts = {}, {}, {}
for _ = 1, SAMPLES do
  sim:advance(1 / SAMPLES)
  local positions, pressures = sim:read "position", sim:read "pressure"
  for i = 1, #positions do
    local _, y = positions:get(i)
    local layer = math.floor(y / 0.05) + 1
    measured[layer] = (measured[layer] or 0) + pressures:get(i)
    expected[layer] = (expected[layer] or 0) + 1000 * 9.81 * (DEPTH - y)
    counts[layer] = (counts[layer] or 0) + 1
  end
end

local curves = mpm.table { "height (m)", "simulated", "exact" }
for layer = 1, LAYERS do
  local height = 0.05 * (layer - 0.5)
  local pressure, exact = measured[layer] / counts[layer], expected[layer] / counts[layer]
  curves:add { height, pressure, exact }
  case:relative(("pressure around %g m (Pa)"):format(height), pressure, exact, 0.03)
end
case:finish(curves, { y_label = "pressure (Pa)", style = { simulated = "points" } })
