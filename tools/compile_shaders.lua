-- Makes the runtime assemble every shader, with its switches off and on, for make lint to check.
local mpm = require "mpmrt"

---@param dimension integer
---@param everything boolean
local function exercise(dimension, everything)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation {
    domain = { min = at(0), max = at(1) },
    walls = everything and "open" or "slip",
  }
  local models = everything and { "dust", "fluid", "elastic", "neo_hookean" } or { "dust" }
  for i, model in ipairs(models) do
    sim:add {
      positions = { at(1 / i) },
      velocity = at(1),
      masses = everything and { 1e-3 ^ i } or nil,
      material = sim:material { model = model },
    }
  end
  sim:step()
  sim:read "pressure"
  sim:hash()
  sim:render(arg[1] .. "/picture.png", { width = 8, height = 8 })
end

for dimension = 2, 3 do
  exercise(dimension, false)
  exercise(dimension, true)
end
