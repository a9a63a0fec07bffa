---@meta
-- Air and magnets. Units are SI; docs/air.md and docs/magnetism.md have the details.

---@alias mpmrt.Side "wall"|"open"|"inflow"|"periodic"
---@alias mpmrt.AirField "position"|"velocity"|"temperature"|"smoke"

---@class mpmrt.AirSettings
---@field dx number?
---@field sides mpmrt.Side|table<string|integer, mpmrt.Side>|nil
---@field wind mpmrt.VectorLike?
---@field density number?
---@field viscosity number?
---@field conductivity number?
---@field heat_capacity number?
---@field vorticity_confinement number?
---@field smoke_lifetime number?
---@field extinction number?
---@field tolerance number?
---@field max_iterations integer?

---@class mpmrt.Air: mpmrt.AirSettings
---@field cells mpmrt.Vector along each axis
---@field divergence_before number 1/s, the greatest before the last projection
---@field divergence_error number 1/s, the greatest after it
---@field iterations integer
local Air = {}

---@param field mpmrt.AirField
---@return mpmrt.Array rows one per cell, ordered by x, then y, then z
function Air:read(field) end

---@param field mpmrt.AirField
---@param rows mpmrt.Rows
function Air:write(field, rows) end

---@class mpmrt.AirTotals
---@field mass number
---@field momentum mpmrt.Vector
---@field kinetic_energy number
---@field heat number
---@field smoke number

---@return mpmrt.AirTotals
function Air:totals() end

---@param path string of a VTU, NPZ, PLY or CSV file
---@param settings { background: boolean? }?
function Air:export(path, settings) end

function Air:remove() end

---Any other key goes to the magnet's own collider.
---@class mpmrt.MagnetSettings
---@field shape mpmrt.Shape
---@field magnetisation mpmrt.VectorLike A/m
---@field collider mpmrt.Collider? an existing collider to fix the magnet to
---@field solid boolean?
---@field [string] any

---@class mpmrt.Magnet
---@field magnetisation mpmrt.VectorLike A/m, before the magnet is rotated
---@field collider mpmrt.Collider?
---@field position mpmrt.VectorLike
---@field rotation mpmrt.Rotation
---@field velocity mpmrt.VectorLike
---@field angular_velocity mpmrt.Turning
---@field force mpmrt.Vector of the field on it
---@field torque mpmrt.Turning of the field on it, about its collider's pivot
local Magnet = {}

---@param goal { position: mpmrt.VectorLike?, rotation: mpmrt.Rotation?, over: number }
function Magnet:move_to(goal) end

function Magnet:remove() end
