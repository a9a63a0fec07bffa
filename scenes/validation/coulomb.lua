-- An elastic block accelerates by Coulomb's law on a belt, and on slopes that cross the grid.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

-- A block that is filled on a slant has a stepped base, and first settles on it.
local SETTLING, SAMPLES, SECONDS = 0.15, 25, 0.5
local CASES = {
  { degrees = 0, friction = 0.1, belt = 4 },
  { degrees = 0, friction = 0.3, belt = 4 },
  { degrees = 20, friction = 0.2 },
  { degrees = 30, friction = 0 },
  { degrees = 30, friction = 0.3 },
  { degrees = 37, friction = 0.6 },
  { degrees = 45, friction = 0.5 },
}

---@param dimension integer
---@param case { degrees: number, friction: number, belt: number? }
---@return number error
local function slide(dimension, case)
  local function at(x, y, z) return mpm.vector { x, y, dimension == 3 and z or nil } end
  local function tilted(shape)
    if dimension == 2 then return shape:rotate(-case.degrees) end
    return shape:rotate(-case.degrees, { 0, 0, 1 }):rotate(case.belt and 0 or -20, { 0, 1, 0 })
  end
  local sim <close> =
    mpm.simulation { domain = { min = at(-0.5, -1, -0.5), max = at(1.5, 0.5, 1) }, dx = 0.025 }
  sim:collider {
    shape = tilted(mpm.plane { point = at(0, 0, 0), normal = at(0, 1, 0) }),
    friction = case.friction,
    velocity = at(case.belt or 0, 0, 0),
  }
  sim:add {
    shape = tilted(mpm.box { min = at(-0.15, 0, -0.1), max = at(0.15, 0.1, 0.1) }),
    material = sim:material { model = "elastic", youngs_modulus = 1e6 },
  }

  -- The slope of a line, fitted to the speed along the surface.
  local angle, heading = math.rad(case.degrees), math.rad((case.belt or dimension == 2) and 0 or 20)
  local along = at(math.cos(heading), -math.tan(angle), math.sin(heading)) * math.cos(angle)
  local moment, weight = 0, 0
  sim:advance(SETTLING)
  for i = 1, SAMPLES do
    sim:advance(SECONDS / SAMPLES)
    local totals, from_middle = sim:totals(), (i - (SAMPLES + 1) / 2) * SECONDS / SAMPLES
    moment = moment + from_middle * totals.momentum:dot(along) / totals.mass
    weight = weight + from_middle ^ 2
  end
  local expected = 9.81 * math.abs(math.sin(angle) - case.friction * math.cos(angle))
  return moment / weight / expected - 1
end

local worst = 0
for dimension = 2, mpm.quality(p.quality, { low = 2, high = 3 }) do
  for _, case in ipairs(CASES) do
    local error = slide(dimension, case)
    local where = case.belt and "belt" or ("%d degrees"):format(case.degrees)
    print(("%dD, %s, friction %g: %+.2f%%"):format(dimension, where, case.friction, 100 * error))
    worst = math.max(worst, math.abs(error))
  end
end
assert(worst < 0.05, "each acceleration must be right within 5%")
