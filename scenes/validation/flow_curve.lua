-- Pastes in steady shear follow their flow curves, over five decades of the rate.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "flow_curve",
  title = "Flow curves",
  reference = "Herschel and Bulkley's law: stress = yield_stress + consistency * rate^flow_index.",
}

local PASTES = {
  { name = "Bingham", yield_stress = 50, consistency = 0.5, flow_index = 1 },
  { name = "thinning", yield_stress = 5, consistency = 8, flow_index = 0.3 },
  { name = "thickening", yield_stress = 0, consistency = 0.2, flow_index = 1.6 },
}

local curves = mpm.table { "shear rate (1/s)", "Bingham", "thinning", "thickening", "law" }
for _, paste in ipairs(PASTES) do
  paste.model = "herschel_bulkley"
  local worst = { measured = 1, law = 1 }
  for power = -2, 3, 0.25 do
    local rate = 10 ^ power
    local law = paste.yield_stress + paste.consistency * rate ^ paste.flow_index
    local stress = mpm.specimen(paste):drive({ strain = { xy = 1 }, duration = 1 / rate }).stress_xy
    curves:add { ["shear rate (1/s)"] = rate, [paste.name] = stress, law = law }
    if math.abs(stress / law - 1) >= math.abs(worst.measured / worst.law - 1) then
      worst = { measured = stress, law = law }
    end
  end
  case:relative(paste.name .. ": stress at the worst rate (Pa)", worst.measured, worst.law, 0.01)
end
case:finish(curves, { log = "xy", y_label = "shear stress (Pa)", style = { law = "points" } })
