-- Snow, viscoelastic, fibre and gas each follow the closed form of one laboratory test.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "single_points",
  title = "Snow, viscoelastic, fibre and gas",
  reference = "Closed forms: the hardening of Stomakhin et al. (2013) in confined compression, "
    .. "Maxwell's relaxation, the modulus along and off the fibres, and an ideal gas's adiabat.",
}

local POINTS = 20

-- Each gives the stress and its closed form, at a share of the way through the test.
---@type table<string, fun(share: number): number, number>
local tests = {}

function tests.snow(share)
  local snow, strain = mpm.specimen "snow", -0.03 - 0.3 * share
  local E, nu, stretch = snow.youngs_modulus, snow.poisson_ratio, 1 - snow.critical_compression
  local confined = E * (1 - nu) / ((1 + nu) * (1 - 2 * nu))
  local hardening = math.exp(snow.hardening_coefficient * (1 - math.exp(strain) / stretch))
  return snow:drive({ strain = { yy = strain } }).stress_yy, hardening * confined * (stretch - 1)
end

function tests.viscoelastic(share)
  local slime = mpm.specimen { "slime", viscosity = 0 }
  slime:drive { strain = { xy = 0.01 }, duration = 1e-6 }
  local state = slime:drive { duration = 2 * share * slime.relaxation_time, steps = 1000 }
  return state.stress_xy, 0.01 * slime.shear_modulus * math.exp(-2 * share)
end

function tests.fibre(share)
  local angle = (share - 1 / POINTS) * math.pi / 2
  local pine = mpm.specimen { "pine", direction = { math.cos(angle), math.sin(angle), 0 } }
  local E, nu, k = pine.youngs_modulus, pine.poisson_ratio, pine.fibre_modulus
  local along = math.cos(angle) ^ 2 - nu * math.sin(angle) ^ 2
  local state = pine:drive { stress = { xx = 100, yy = 0, zz = 0, xy = 0 }, steps = 1 }
  return 100 / state.strain_xx, E / (1 - along ^ 2 * k / (E + k))
end

function tests.gas(share)
  local gas = mpm.specimen { model = "gas" }
  local state = gas:drive { strain = { yy = -2 * share } }
  return state.pressure, gas.rest_pressure * math.exp(2 * share * gas.gamma)
end

local curves =
  mpm.table { "share of the test", "closed form", "snow", "viscoelastic", "fibre", "gas" }
for _, name in ipairs { "snow", "viscoelastic", "fibre", "gas" } do
  local worst, first = { 1, 1 }, select(2, tests[name](1 / POINTS))
  for i = 1, POINTS do
    local measured, expected = tests[name](i / POINTS)
    curves:add {
      ["share of the test"] = i / POINTS,
      [name] = measured / first,
      ["closed form"] = expected / first,
    }
    if math.abs(measured / expected - 1) >= math.abs(worst[1] / worst[2] - 1) then
      worst = { measured, expected }
    end
  end
  case:relative(name .. ": at the worst point (Pa)", worst[1], worst[2], 0.01)
end
case:finish(curves, {
  log = "y",
  y_label = "stress or modulus, over its first value",
  style = { ["closed form"] = "points" },
})
