-- Three liquids that start upside down end sorted by density.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "liquid_layers",
  title = "Layered liquids",
  reference = "The centres of perfect layers are a layer's depth apart. The densities are 800, "
    .. "1,000 and 1,400 kg/m^3, with no surface tension.",
}

local LAYER, WIDTH, DX, SECONDS = 0.1, 0.3, 0.02, 10
local LIQUIDS = { { 800, 0.05 }, { 1000, 0.001 }, { 1400, 0.5 } } -- density and viscosity
local NAMES = { "light", "middle", "heavy" }
local curves = mpm.table { "time (s)", "light", "middle", "heavy", "perfect layers" }

---@param dimension integer
local function sort(dimension)
  local function at(x, y) return { x, y, dimension == 3 and x or nil } end
  local sim <close> = case:simulation { domain = { min = at(0, 0), max = at(WIDTH, 0.4) }, dx = DX }
  local bodies, heights = {}, {}
  for i, liquid in ipairs(LIQUIDS) do
    bodies[i] = sim:add {
      shape = mpm.box { min = at(0, (i - 1) * LAYER), max = at(WIDTH, i * LAYER) },
      material = sim:material { model = "fluid", density = liquid[1], viscosity = liquid[2] },
      jitter = 0.5,
    }
  end
  for sample = 0, 50 do
    sim:advance(sample * SECONDS / 50 - sim.time)
    for i, name in ipairs(NAMES) do
      heights[i] = sim:totals({ body = bodies[i] }).center_of_mass.y
      if dimension == 2 then curves:add { ["time (s)"] = sim.time, [name] = heights[i] } end
    end
  end
  for i = 1, 2 do
    local label = ("%dD: %s above %s (m)"):format(dimension, NAMES[i], NAMES[i + 1])
    case:relative(label, heights[i] - heights[i + 1], LAYER, 0.2)
  end
end

for _, dimension in ipairs(case:dimensions()) do
  sort(dimension)
end
for i = 1, 3 do
  curves:add { ["time (s)"] = SECONDS, ["perfect layers"] = (i - 0.5) * LAYER }
end
case:finish(
  curves,
  { y_label = "height of the centre (m)", style = { ["perfect layers"] = "points" } }
)
