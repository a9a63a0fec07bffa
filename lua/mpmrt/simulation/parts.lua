-- The materials, forces, colliders, nets and air of each simulation, for the window and exports.
local core = require "mpmrt.core"

local parts = {}

local LISTS = { material = "materials", force = "forces", collider = "colliders", air = "airs" }
LISTS.rope, LISTS.cloth, LISTS.soft_body = "nets", "nets", "nets"

---@class mpmrt.Parts
---@field materials mpmrt.Material[]
---@field forces mpmrt.Force[]
---@field colliders mpmrt.Collider[]
---@field airs mpmrt.Air[]
---@field nets mpmrt.Net[]

---@type table<mpmrt.Simulation, mpmrt.Parts>
local parts_by_simulation = setmetatable({}, { __mode = "k" })

---@param objects any[]
---@param field string a field that can be read until the object is removed
local function drop_removed(objects, field)
  for i = #objects, 1, -1 do
    if not pcall(function() return objects[i][field] end) then table.remove(objects, i) end
  end
end

---@param sim mpmrt.Simulation
---@return mpmrt.Parts
function parts.of(sim)
  local own = parts_by_simulation[sim]
    or { materials = {}, forces = {}, colliders = {}, airs = {}, nets = {} }
  parts_by_simulation[sim] = own
  drop_removed(own.forces, "kind")
  drop_removed(own.colliders, "id")
  drop_removed(own.airs, "dx")
  drop_removed(own.nets, "kind")
  return own
end

---Wraps the methods that make parts, so that each new part is listed here.
---@param methods table<string, any>
function parts.watch(methods)
  for method, list in pairs(LISTS) do
    local make = methods[method]
    methods[method] = core.anchored(function(sim, settings)
      local made = make(sim, settings)
      table.insert(parts.of(sim)[list], made)
      return made
    end)
  end
end

---@param sim mpmrt.Simulation
---@param id integer
---@return mpmrt.Collider?
function parts.collider(sim, id)
  for _, collider in ipairs(parts.of(sim).colliders) do
    if collider.id == id then return collider end
  end
end

return parts
