---@meta
-- Pictures, exports and surfaces. docs/pictures.md and docs/exports.md have the details.

---@class mpmrt.View
---@field width integer?
---@field height integer?
---@field azimuth number? degrees
---@field elevation number? degrees
---@field zoom number?
---@field target mpmrt.VectorLike?
---@field style "spheres"|"splats"|"liquid"|nil
---@field color string? "material", "speed", "head", "speed_and_head", a field or a component
---@field range number[]? of the colour bar
---@field field_lines integer? for each magnet; 16 by default
---@field background boolean? for sim:render: another thread writes the file

---@class mpmrt.Hit
---@field position mpmrt.Vector
---@field particle integer? its id
---@field collider mpmrt.Collider?

---@class mpmrt.Reading
---@field value any a number, or a list of them
---@field unit string
---@field stage string that sets it
---@field time number that it belongs to

---@class mpmrt.ExportSettings
---@field fields mpmrt.Field[]|string|nil a list, or names with commas between them
---@field background boolean? another thread writes the file

---@class mpmrt.SurfaceSettings
---@field material mpmrt.Material?
---@field body mpmrt.Body|mpmrt.Emitter|nil
---@field spacing number?
---@field colliders boolean? in place of particles

---@class mpmrt.Surface
---@field count integer of triangles
---@field volume number
---@field area number
local Surface = {}

---@param part "vertices"|"normals"|"triangles"
---@return mpmrt.Array
function Surface:read(part) end

---@param path string of an OBJ, PLY or VTU file
---@param settings { background: boolean? }?
function Surface:export(path, settings) end

function Surface:release() end
