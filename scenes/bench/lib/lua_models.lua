-- The built-in models neo_hookean and sand, written in Lua. Each is the argument of mpm.model.
local mpm = require "mpmrt"

local I, exp, log, max, min, sqrt = mpm.identity, math.exp, math.log, math.max, math.min, math.sqrt
local ONES, LEAST_STRETCH = mpm.vector { 1, 1, 1 }, 0.02

local function lame(m)
  local mu = m.youngs_modulus / (2 * (1 + m.poisson_ratio))
  return 2 * mu * m.poisson_ratio / (1 - 2 * m.poisson_ratio), mu
end

local neo_hookean = {
  name = "lua_neo_hookean",
  params = {
    youngs_modulus = { default = 1e5, range = "positive", unit = "Pa" },
    poisson_ratio = { default = 0.3, range = { 0, 0.499 } },
  },
}

function neo_hookean.kirchhoff_stress(m, point)
  local F, lambda, mu = I + point.H, lame(m)
  return mu * (F * F:transpose() - I) + lambda * log(F:determinant()) * I
end

function neo_hookean.wave_speed(m, point)
  local F, lambda, mu = I + point.H, lame(m)
  local change = F * F:transpose() - I
  local stiffness = lambda * (1 - min(log(F:determinant()), 0))
    + mu * (2 + sqrt(change:dot(change)))
  return sqrt(stiffness / m.density)
end

function neo_hookean.energy_density(m, point)
  local F, lambda, mu = I + point.H, lame(m)
  local log_J = log(F:determinant())
  return mu * ((F:dot(F) - 3) / 2 - log_J) + lambda * log_J ^ 2 / 2
end

-- Drucker-Prager soil, in the principal axes of logarithmic strain.
local sand = {
  name = "lua_sand",
  params = {
    youngs_modulus = { default = 1e6, range = "positive", unit = "Pa" },
    poisson_ratio = { default = 0.3, range = { 0, 0.499 } },
    friction_angle = { default = 30, range = { 0, 80 }, unit = "degrees" },
    dilation_angle = {
      default = 0,
      range = { 0, 80 },
      unit = "degrees",
      at_most = "friction_angle",
    },
    cohesion = { default = 0, range = "non_negative", unit = "Pa" },
  },
  state = { plastic_strain = 0, gained_volume = 0 },
}

local function each(func, v) return mpm.vector { func(v[1]), func(v[2]), func(v[3]) } end
local function sum(v) return v[1] + v[2] + v[3] end
local function deviator(v) return v - sum(v) / 3 * ONES end
local function along(axes, v) return axes * mpm.matrix(v) * axes:transpose() end

---@return mpmrt.Vector? stress on the cone, or at its apex; nil if the trial stress is inside
local function return_to_cone(m, point, trial, cohesion, bulk, mu)
  local friction, dilation =
    math.sin(math.rad(m.friction_angle)), math.sin(math.rad(m.dilation_angle))
  local scale = 1 / sqrt(1 + dilation ^ 2 / 3)
  local width, swelling = scale * (1 + friction * dilation / 3), bulk * scale * dilation
  local mean, shear = sum(trial) / 3, width * sqrt(0.5) * deviator(trial):length()
  local excess = shear + friction * mean - cohesion
  if excess <= 0 then return nil end
  mean = mean - swelling * excess / (width * mu + friction * swelling)
  if friction * mean <= cohesion then
    return mean * ONES + deviator(trial) * ((cohesion - friction * mean) / max(shear, 1e-15))
  end
  point.gained_volume = point.gained_volume + max(sum(trial) / 3 - cohesion / friction, 0) / bulk
  return cohesion / friction * ONES
end

function sand.kirchhoff_stress(m, point)
  local lambda, mu = lame(m)
  local bulk, axes, stretches = lambda + 2 / 3 * mu, (I + point.H):svd()
  local trial = each(
    function(s) return s > LEAST_STRETCH and log(s) or log(LEAST_STRETCH) end,
    stretches
  )
  local closed = min(max(-sum(trial), 0), point.gained_volume)
  local strain = trial + closed / 3 * ONES
  point.gained_volume = point.gained_volume - closed

  -- The cohesion is a Cauchy stress, so Kirchhoff's grows with the final volume.
  local angle = math.rad(m.friction_angle)
  local volume = min(sum(strain), angle > 0 and m.cohesion / math.tan(angle) / bulk or math.huge)
  local stress = 2 * mu * strain + lambda * sum(strain) * ONES
  local returned =
    return_to_cone(m, point, stress, exp(volume) * m.cohesion * math.cos(angle), bulk, mu)
  if returned then
    stress = returned * exp(min(sum(returned) / (3 * bulk) - volume, 0))
    strain = deviator(stress) / (2 * mu) + sum(stress) / (9 * bulk) * ONES
  end
  if returned or closed > 0 then
    local is_crushed = stretches[3] < LEAST_STRETCH
    local undoing = along(axes, each(exp, is_crushed and strain or strain - trial) - ONES)
    point.H = is_crushed and undoing or point.H + undoing + undoing * point.H
    point.plastic_strain = point.plastic_strain + sqrt(2 / 3) * deviator(trial - strain):length()
  end
  return along(axes, stress)
end

function sand.wave_speed(m, point)
  local lambda, mu = lame(m)
  local J = min(max((I + point.H):determinant(), LEAST_STRETCH), 1)
  return sqrt((lambda + 2 * mu) / (m.density * J))
end

return { neo_hookean = neo_hookean, sand = sand }
