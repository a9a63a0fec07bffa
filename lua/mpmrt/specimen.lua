-- mpm.specimen: one point of a material, for laboratory tests.
local core = require "mpmrt.core"
local new_table = require "mpmrt.results.table"
local objects = require "mpmrt.trace.objects"

local methods = core.methods "specimen"

---@type table<mpmrt.Specimen, mpmrt.Table>
local histories = setmetatable({}, { __mode = "k" })

methods.columns = {
  ---@param specimen mpmrt.Specimen
  ---@return string[]
  get = function(specimen)
    local names = {}
    for name in core.fields(specimen).columns:gmatch "%S+" do
      names[#names + 1] = name
    end
    return names
  end,
}

methods.history = {
  ---@param specimen mpmrt.Specimen
  ---@return mpmrt.Table
  get = function(specimen)
    histories[specimen] = histories[specimen] or new_table(specimen.columns)
    return histories[specimen]
  end,
}

---@param specimen mpmrt.Specimen
---@param leg mpmrt.Leg?
---@return table<string, number> state
function methods.drive(specimen, leg)
  local rows, history = core.drive(specimen, leg), specimen.history
  for i = #history == 0 and 1 or 2, #rows do
    history:add { rows:get(i) }
  end
  return history:row(#history)
end
objects.check_before(methods, "drive")
methods.drive = core.anchored(methods.drive)

---@param material string|table|userdata as sim:material takes it, or gives it
---@return mpmrt.Specimen
return core.anchored(function(material)
  if type(material) == "userdata" then
    material = core.fields(material)
    for key, value in pairs(material.softened or {}) do
      material[key] = value -- as its own simulation has softened it
    end
    material.id, material.columns, material.soften, material.softened = nil, nil, nil, nil
    for key, value in pairs(material) do
      if type(value) == "table" then material[key] = { value[1], value[2], value[3] or 0 } end
      if key:find "_into$" then material[key] = nil end -- a specimen has no other phases
    end
  end
  local specimen = core.specimen(material)
  objects.note(specimen, nil, objects.models[specimen.model])
  return specimen
end)
