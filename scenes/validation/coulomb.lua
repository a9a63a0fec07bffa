-- An elastic block accelerates by Coulomb's law on a belt, and on slopes that cross the grid.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "coulomb",
  title = "Coulomb friction",
  reference = "A block accelerates at g (sin a - mu cos a) on a slope, and at mu g on a belt.",
}

-- A block that is filled on a slant has a stepped base, and first settles on it.
local SETTLING, SAMPLES, SECONDS = 0.15, 25, 0.5
local SLOPES = {
  { degrees = 0, friction = 0.1, belt = 4 },
  { degrees = 0, friction = 0.3, belt = 4 },
  { degrees = 20, friction = 0.2 },
  { degrees = 30, friction = 0 },
  { degrees = 30, friction = 0.3 },
  { degrees = 37, friction = 0.6 },
  { degrees = 45, friction = 0.5 },
}

---@param dimension integer
---@param slope { degrees: number, friction: number, belt: number? }
---@return number acceleration
local function slide(dimension, slope)
  local function at(x, y, z) return mpm.vector { x, y, dimension == 3 and z or nil } end
  local function tilted(shape)
    if dimension == 2 then return shape:rotate(-slope.degrees) end
    return shape:rotate(-slope.degrees, { 0, 0, 1 }):rotate(slope.belt and 0 or -20, { 0, 1, 0 })
  end
  local sim <close> =
    case:simulation { domain = { min = at(-0.5, -1, -0.5), max = at(1.5, 0.5, 1) }, dx = 0.025 }
  sim:collider {
    shape = tilted(mpm.plane { point = at(0, 0, 0), normal = at(0, 1, 0) }),
    friction = slope.friction,
    velocity = at(slope.belt or 0, 0, 0),
  }
  sim:add {
    shape = tilted(mpm.box { min = at(-0.15, 0, -0.1), max = at(0.15, 0.1, 0.1) }),
    material = sim:material { model = "elastic", youngs_modulus = 1e6 },
  }

  -- The slope of a line, fitted to the speed along the surface.
  local angle, heading =
    math.rad(slope.degrees), math.rad((slope.belt or dimension == 2) and 0 or 20)
  local along = at(math.cos(heading), -math.tan(angle), math.sin(heading)) * math.cos(angle)
  local moment, weight = 0, 0
  sim:advance(SETTLING)
  for i = 1, SAMPLES do
    sim:advance(SECONDS / SAMPLES)
    local totals, from_middle = sim:totals(), (i - (SAMPLES + 1) / 2) * SECONDS / SAMPLES
    moment = moment + from_middle * totals.momentum:dot(along) / totals.mass
    weight = weight + from_middle ^ 2
  end
  return moment / weight
end

local curves = mpm.table { "Coulomb's law (m/s^2)", "simulated", "exact" }
for _, dimension in ipairs(case:dimensions()) do
  for _, slope in ipairs(SLOPES) do
    local angle, measured = math.rad(slope.degrees), slide(dimension, slope)
    local exact = 9.81 * math.abs(math.sin(angle) - slope.friction * math.cos(angle))
    local where = slope.belt and "belt" or ("%d degrees"):format(slope.degrees)
    curves:add { exact, measured, exact }
    local name = ("%dD, %s, friction %g (m/s^2)"):format(dimension, where, slope.friction)
    case:relative(name, measured, exact, 0.05)
  end
end
case:finish(curves, { y_label = "acceleration (m/s^2)", style = { simulated = "points" } })
