-- A slack rope hangs as a catenary, and a loaded one stretches as its compliance says.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "hanging_rope",
  title = "A hanging rope",
  reference = "It hangs as y = a cosh(x / a). Its strain is its compliance times its tension.",
}

local GRAVITY, SPAN, DIP = 9.81, 0.8, 0.3
local LENGTH = 2 * math.sqrt(SPAN ^ 2 / 4 + DIP ^ 2)

local scale = 0.3
for _ = 1, 2000 do
  local half = LENGTH / (2 * scale)
  scale = SPAN / (2 * math.log(half + math.sqrt(half * half + 1)))
end

---@param x number from the middle
---@return number
local function catenary(x) return scale * (math.exp(x / scale) + math.exp(-x / scale)) / 2 end

local curves = mpm.table { "x (m)", "2D", "3D", "catenary" }
for dimension = 2, 3 do
  local function at(x, y) return { x, y, dimension == 3 and 0.5 or nil } end
  local domain = {
    min = { -0.5, -1, dimension == 3 and 0 or nil },
    max = { 0.5, 0.1, dimension == 3 and 1 or nil },
  }
  local sim <close> = case:simulation { domain = domain, dx = 0.025 }
  local ends = { at(-SPAN / 2, 0), at(SPAN / 2, 0) }
  local rope = sim:rope {
    points = { ends[1], at(0, -DIP), ends[2] },
    pins = ends,
    bend_compliance = 1e8,
    damping = 15,
  }
  sim:advance(2)
  local positions, worst = rope:read "position", 0
  for i = 1, #positions do
    local x, y = positions:get(i)
    local expected = catenary(x) - catenary(SPAN / 2)
    worst = math.max(worst, math.abs(y - expected))
    curves:add { ["x (m)"] = x, [dimension .. "D"] = y, catenary = expected }
  end
  local sag = catenary(SPAN / 2) - catenary(0)
  case:absolute(dimension .. "D, furthest from the catenary, over the sag", worst / sag, 0, 0.02)

  for _, dt in ipairs { 4e-4, 1e-4 } do
    local loaded <close> = case:simulation { domain = domain, dx = 0.05, dt = dt }
    local ball = mpm.sphere { center = at(0, -0.55), radius = 0.05 }
    local weight = loaded:collider { shape = ball, density = dimension == 3 and 200 or 15 }
    local line = loaded:rope {
      from = at(0, 0),
      to = at(0, -0.5),
      pins = { at(0, 0) },
      stretch_compliance = 0.01,
      damping = 300,
      dt = dt,
    }
    line:pin { at = { at(0, -0.5) }, collider = weight }
    loaded:advance(0.6)
    local stretch = 0.01 * 0.5 * GRAVITY * (weight.mass + line:totals().mass / 2)
    case:relative(
      ("%dD, stretch at dt = %g s (m)"):format(dimension, dt),
      -0.55 - weight.position.y,
      stretch,
      0.02
    )
  end
end
case:finish(curves, { y_label = "y (m)", style = "points" })
