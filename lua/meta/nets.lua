---@meta
-- Ropes, cloths and soft bodies. Units are SI; docs/nets.md has the details.

---@alias mpmrt.KnotField "position"|"velocity"|"pin_force"|"mass"|"pinned"

---@class mpmrt.NetSettings
---@field from mpmrt.VectorLike?
---@field to mpmrt.VectorLike?
---@field across mpmrt.VectorLike? of a cloth
---@field points mpmrt.Rows? of a rope
---@field shape mpmrt.Shape? of a soft body, or a cloth's mesh
---@field pins mpmrt.Rows|mpmrt.Shape|nil
---@field spacing number?
---@field density number?
---@field stretch_compliance number?
---@field bend_compliance number?
---@field volume_compliance number?
---@field dt number?
---@field damping number?
---@field friction number?
---@field tear_strain number?
---@field color mpmrt.VectorLike?

---@class mpmrt.Net: mpmrt.NetSettings
---@field id integer
---@field kind "rope"|"cloth"|"soft_body"
---@field count integer of its knots
local Net = {}

---@class mpmrt.NetTotals
---@field mass number
---@field center_of_mass mpmrt.Vector
---@field momentum mpmrt.Vector
---@field kinetic_energy number
---@field pin_force mpmrt.Vector
---@field torn integer threads

---@param field mpmrt.KnotField
---@return mpmrt.Array rows one per knot
function Net:read(field) end

---@param field "position"|"velocity"
---@param rows mpmrt.Rows
function Net:write(field, rows) end

---@return mpmrt.NetTotals
function Net:totals() end

---@param settings { at: mpmrt.Rows|mpmrt.Shape, collider: mpmrt.Collider? }
function Net:pin(settings) end

---@param settings { at: mpmrt.Rows|mpmrt.Shape|nil }?
function Net:unpin(settings) end

---@param path string of a VTU, NPZ, PLY or CSV file
---@param settings { background: boolean? }?
function Net:export(path, settings) end

function Net:remove() end
