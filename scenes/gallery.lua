-- A ball of every preset falls on a wedge, each in a box of its own.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", only = "" } -- only: a model's name, or all
-- A CPU takes over a minute to compile every model and draw two frames.
local only = p.only ~= "" and p.only or mpm.quality(p.quality, { low = "fluid", high = "all" })

local ORDER = {
  "fluid",
  "herschel_bulkley",
  "viscoelastic",
  "elastic",
  "neo_hookean",
  "sand",
  "mohr_coulomb",
  "cam_clay",
  "concrete",
  "snow",
  "metal",
  "fibre",
  "gas",
  "dust",
}
local presets = {}
for _, model in ipairs(ORDER) do
  local first = #presets + 1
  for _, preset in pairs(mpm.presets) do
    if preset.model == model and (only == "all" or only == model) then
      local place = first
      while place <= #presets and presets[place].name < preset.name do
        place = place + 1
      end
      table.insert(presets, place, preset)
    end
  end
end
assert(#presets > 0, "only must be all, or one of " .. table.concat(ORDER, ", "))

local COLUMNS, SIDE, CELLS =
  math.ceil(math.sqrt(1.6 * #presets)), 0.2, mpm.quality(p.quality, { low = 12, high = 48 })
local ROWS = math.ceil(#presets / COLUMNS)
local domain = { min = { 0, 0 }, max = { COLUMNS * SIDE, ROWS * SIDE } }
local sim = mpm.simulation { domain = domain, dx = SIDE / CELLS, soften = true }

local materials, corners, names = {}, {}, {}
for i, preset in ipairs(presets) do
  materials[i] = sim:material {
    preset.name,
    ambient_pressure = preset.model == "gas" and 0 or nil, -- so that a gas fills its box
    remanence = preset.remanence and 0, -- or a magnet would reach into the others
  }
  corners[i] = mpm.vector { (i - 1) % COLUMNS, ROWS - 1 - (i - 1) // COLUMNS } * SIDE
  names[i] = ("%-19s"):format(preset.name) .. ((i % COLUMNS == 0 and i < #presets) and "\n" or "")
end
print(table.concat(names))

-- One collider makes all the boxes, each with a wedge on its floor.
local GAP = math.max(SIDE / 24, 2 * sim.dx)
local SLOPE = mpm.vector { 0.03, 0.025 }
local boxes = mpm.sdf {
  min = domain.min,
  max = domain.max,
  distance = function(x)
    local across, up, half = math.abs(x.x % SIDE - 0.1), x.y % SIDE - GAP, SIDE / 2 - GAP
    local walls = half - math.max(across, math.abs(up - half))
    return math.min(walls, SLOPE:dot { across, up - 0.03 } / SLOPE:length())
  end,
}
sim:collider { shape = boxes, friction = 0.6, color = { 0.3, 0.32, 0.36 } }
for i, material in ipairs(materials) do
  local ball = mpm.sphere { center = corners[i] + { 0.104, 0.125 }, radius = 0.043 }
  sim:add { shape = ball, material = material, velocity = { 0, -1.5 }, jitter = 0.5 }
end

sim:run { duration = 1, view = { width = 1600, height = 1000 } }
