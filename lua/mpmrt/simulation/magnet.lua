-- sim:magnet. A solid magnet that is not fixed to a given collider gets a collider of its own.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"

local methods = core.methods "magnet"

---@type table<mpmrt.Magnet, { collider: mpmrt.Collider?, is_own: boolean }>
local mounts = setmetatable({}, { __mode = "k" })

---@param magnet mpmrt.Magnet
---@return mpmrt.Collider
local function collider_of(magnet)
  local collider = mounts[magnet].collider
  if not collider then core.fail "a magnet with solid = false does not move" end
  return assert(collider)
end

methods.collider = { get = function(magnet) return mounts[magnet].collider end }

for _, name in ipairs { "position", "rotation", "velocity", "angular_velocity" } do
  methods[name] = {
    get = function(magnet) return collider_of(magnet)[name] end,
    set = function(magnet, value) collider_of(magnet)[name] = value end,
  }
end

for _, name in ipairs { "force", "torque" } do
  methods[name] = { get = function(magnet) return core.magnet_load(magnet)[name] end }
end

---@param magnet mpmrt.Magnet
---@param goal table
function methods.move_to(magnet, goal) collider_of(magnet):move_to(goal) end

local remove = methods.remove

---@param magnet mpmrt.Magnet
function methods.remove(magnet)
  remove(magnet)
  if mounts[magnet].is_own then pcall(mounts[magnet].collider.remove, mounts[magnet].collider) end
end

-- These keys move the collider, so they are assigned only after the magnet is fixed to it.
local PLACING = { "position", "rotation" }

---@param sim mpmrt.Simulation
---@param own table
---@param rest table
---@return mpmrt.Magnet
local function with_own_collider(sim, own, rest)
  local placing = {}
  for _, key in ipairs(PLACING) do
    placing[key], rest[key] = rest[key], nil
  end
  rest.shape, rest.color, rest.opacity =
    own.shape, rest.color or { 0.75, 0.2, 0.2 }, rest.opacity or 1
  local magnet = core.magnet(sim, own) -- first, since a collider removes the particles inside it
  local has_collider, collider = pcall(sim.collider, sim, rest)
  if not has_collider then
    remove(magnet)
    error(collider, 0)
  end
  own.collider = collider
  core.mount_magnet(magnet, collider)
  for _, key in ipairs(PLACING) do
    if placing[key] then own.collider[key] = placing[key] end
  end
  return magnet
end

---@param sim mpmrt.Simulation
---@param settings mpmrt.MagnetSettings
---@return mpmrt.Magnet
return core.anchored(function(sim, settings)
  check.method_call(sim, "simulation")
  check.that(type(settings) == "table", "a magnet's settings", "a table", settings)
  local solid = settings.solid
  check.that(solid == nil or type(solid) == "boolean", "solid", "true or false", solid)
  local is_own = solid ~= false and settings.collider == nil
  local own, rest = {}, {}
  for key, value in pairs(settings) do
    local is_magnets = key == "shape" or tostring(key):find "^magnet" or not is_own
    if key ~= "solid" then (is_magnets and own or rest)[key] = value end
  end
  local magnet = is_own and with_own_collider(sim, own, rest) or core.magnet(sim, own)
  mounts[magnet] = { collider = own.collider, is_own = is_own }
  return magnet
end)
