-- Two particles at one point move against each other: how much energy does a transfer keep?
-- The grid sees only their mean, so a blend a keeps a^2 of the energy about that mean.
local mpm = require "mpmrt"

---@param blend number
---@param ratio number of the masses
---@return number measured
---@return number predicted
local function energy_kept(blend, ratio)
  local sim <close> =
    mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, transfer = "flip", flip = blend }
  sim:add {
    positions = { { 0.5, 0.5 }, { 0.5, 0.5 } },
    velocities = { { 1, 0 }, { -1, 0 } },
    masses = { 1, ratio },
    material = sim:material { model = "dust" },
  }
  local before = sim:totals().kinetic_energy
  sim:p2g()
  sim:g2p { advect = false }
  local in_mean = ((1 - ratio) / (1 + ratio)) ^ 2
  return sim:totals().kinetic_energy / before, in_mean + blend ^ 2 * (1 - in_mean)
end

local results =
  mpm.table { "blend", "1:1 measured", "1:1 predicted", "1:4 measured", "1:4 predicted" }
for tenths = 0, 10 do
  local measured, predicted = energy_kept(tenths / 10, 1)
  results:add { tenths / 10, measured, predicted, energy_kept(tenths / 10, 4) }
end
print(results)
results:plot(mpm.output "counterflow.png", {
  title = "A counterflow after one transfer, by the ratio of its masses",
  y_label = "share of the energy kept",
  style = { ["1:1 measured"] = "points", ["1:4 measured"] = "points" },
})
