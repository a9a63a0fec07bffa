-- A cylinder and a sphere in a uniform field have a uniform, weaker field inside.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "permeable_body",
  title = "A permeable cylinder and sphere",
  reference = "Inside, H is 2 H0 / (2 + chi) in a cylinder, and 3 H0 / (3 + chi) in a sphere.",
}

local RADIUS, APPLIED = 0.25, 1000
local curves = mpm.table { "x / radius", "cylinder", "sphere" }
for dimension = 2, 3 do
  local function at(x, y) return { x, y or 0, dimension == 3 and (y or 0) or nil } end
  local name = dimension == 2 and "cylinder" or "sphere"
  local is_fine = dimension == 2 or case.is_high -- 16 cells are too few for a chi of 10
  local sim <close> = case:simulation {
    domain = { min = at(-1, -1), max = at(1, 1) },
    dx = RADIUS / (is_fine and 32 or 16),
    magnetic_field = at(APPLIED),
  }
  local material = sim:material { model = "elastic" }
  sim:add { shape = mpm.sphere { center = at(0), radius = RADIUS }, material = material }
  for _, susceptibility in ipairs(is_fine and { -0.5, 1, 10, 3 } or { -0.5, 1, 3 }) do
    material.susceptibility = susceptibility
    local found = sim:magnetic_field_at { at(0), at(0.5 * RADIUS), at(0, 0.35 * RADIUS) }
    local exact = dimension * APPLIED / (dimension + susceptibility)
    local least, most = found:min(), found:max()
    local worst = exact - least > most - exact and least or most
    case:relative(("%s, chi = %g (A/m)"):format(name, susceptibility), worst, exact, 0.05)
  end
  local points = {}
  for i = 1, 81 do
    points[i] = at((i - 41) / 10 * RADIUS)
  end
  local along = sim:magnetic_field_at(points)
  for i = 1, #points do
    curves:add { ["x / radius"] = (i - 41) / 10, [name] = along:get(i) / APPLIED }
  end
end
case:finish(curves, { y_label = "H / H0 along the field, at chi = 3", style = "points" })
