-- Each plastic model fails at its closed-form strength, under a cell pressure of 100 kPa.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "triaxial",
  title = "Triaxial and plane-strain tests",
  reference = "Closed forms for the axial less the cell stress: Mohr-Coulomb's, which sand matches "
    .. "in plane strain; von Mises's; and Cam-clay's critical state, 3 M p0 / (3 - M).",
}

local CELL, COHESION, ANGLE = 1e5, 1e4, 30
local PASSIVE = math.tan(math.rad(45 + ANGLE / 2)) ^ 2
local COMPRESSION = (PASSIVE - 1) * CELL + 2 * COHESION * math.sqrt(PASSIVE)

---@param model string
---@param friction number
---@return table
local function soil(model, friction)
  return {
    model = model,
    youngs_modulus = 2e7,
    friction_angle = friction,
    dilation_angle = friction / 3,
    cohesion = COHESION,
  }
end

local TESTS = {
  { "Mohr-Coulomb", soil("mohr_coulomb", ANGLE), COMPRESSION },
  { "Mohr-Coulomb, extension", soil("mohr_coulomb", ANGLE), COMPRESSION / PASSIVE, strain = 1 },
  { "undrained clay", soil("mohr_coulomb", 0), 2 * COHESION },
  { "sand, plane strain", soil("sand", ANGLE), COMPRESSION, is_plane = true },
  { "metal", { model = "metal", youngs_modulus = 2e7, yield_stress = 5e4 }, 5e4 },
  {
    "Cam-clay",
    { model = "cam_clay", shear_modulus = 5e6, preconsolidation_pressure = CELL },
    3 * CELL / 2,
  },
}

local columns = { "axial strain", "closed form" }
for _, test in ipairs(TESTS) do
  columns[#columns + 1] = test[1]
end
local curves = mpm.table(columns)
for _, test in ipairs(TESTS) do
  local name, specimen, strength = test[1], mpm.specimen(test[2]), 0
  specimen:drive { stress = { xx = -CELL, yy = -CELL, zz = -CELL } }
  for i = 1, 200 do
    local state = specimen:drive {
      strain = { yy = (test.strain or -1) / 200 },
      stress = { xx = -CELL, zz = not test.is_plane and -CELL or nil },
      steps = 5,
    }
    strength = math.abs(state.stress_yy + CELL) / 1000
    curves:add { ["axial strain"] = i / 200, [name] = strength }
  end
  curves:add { ["axial strain"] = 1, ["closed form"] = test[3] / 1000 }
  case:relative(name .. " (kPa)", strength, test[3] / 1000, 0.01)
end
case:finish(curves, {
  log = "x",
  y_label = "axial less cell stress (kPa)",
  style = { ["closed form"] = "points" },
})
