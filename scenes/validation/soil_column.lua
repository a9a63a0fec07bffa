-- A column of two soils that starts at rest stays still, and keeps its geostatic stress.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "soil_column",
  title = "Soil column at rest",
  reference = "The vertical stress is the weight above, and the horizontal one nu / (1 - nu) of "
    .. "it. Released unstressed, the top would sink by up to 13 mm.",
}

local HEIGHT, DX, NU, UPPER, LOWER = 2, 0.05, 0.3, 1500, 1900

---@param y number
---@return number kPa
local function weight_above(y)
  return 9.81e-3 * (UPPER * math.min(HEIGHT - y, 1) + LOWER * math.max(HEIGHT - y - 1, 0))
end

local curves = mpm.table { "height (m)", "vertical", "horizontal", "exact" }

---@param dimension integer
local function stand(dimension)
  local function at(x, y) return { x, y, dimension == 3 and x or nil } end
  local sim <close> = case:simulation { domain = { min = at(0, 0), max = at(0.2, 2.5) }, dx = DX }
  for i, layer in ipairs { { "mohr_coulomb", LOWER }, { "sand", UPPER } } do
    sim:add {
      shape = mpm.box { min = at(0, i - 1), max = at(0.2, i) },
      material = sim:material {
        model = layer[1],
        density = layer[2],
        youngs_modulus = 3.5e6,
        friction_angle = 35,
      },
      stress = "at_rest",
    }
  end
  local moved, worst = 0, { vertical = { 1, 1 }, horizontal = { 1, 1 } }
  for sample = 1, 20 do
    sim:advance(0.047)
    local positions, stresses = sim:read "position", sim:read "stress"
    local displacements = sim:read "displacement"
    for i = 1, #positions do
      local y, xx, _, _, _, yy = select(2, positions:get(i)), stresses:get(i)
      moved = math.max(moved, mpm.vector({ displacements:get(i) }):length())
      for name, pair in pairs {
        vertical = { -yy / 1000, weight_above(y) },
        horizontal = { -xx / 1000, weight_above(y) * NU / (1 - NU) },
      } do
        local is_worse = math.abs(pair[1] / pair[2] - 1)
          >= math.abs(worst[name][1] / worst[name][2] - 1)
        if is_worse and y < HEIGHT - DX then worst[name] = pair end
        if sample == 20 and dimension == 2 and i % 32 == 0 then
          curves:add { ["height (m)"] = y, [name] = pair[1], exact = pair[2] }
        end
      end
    end
  end
  case:absolute(dimension .. "D: greatest displacement (mm)", 1000 * moved, 0, 0.1)
  for _, name in ipairs { "vertical", "horizontal" } do
    local label = ("%dD: %s stress of the worst particle (kPa)"):format(dimension, name)
    case:relative(label, worst[name][1], worst[name][2], 0.03)
  end
end

stand(2)
stand(3)
case:finish(curves, { y_label = "compression (kPa)", style = { exact = "points" } })
