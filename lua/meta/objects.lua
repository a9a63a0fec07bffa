---@meta
-- The objects that scripts hold. Units are SI; docs/lua.md has the details.

---@class mpmrt.Info
---@field version string
---@field renderer string
---@field vendor string
---@field opengl string
---@field software boolean whether it runs on the CPU
---@field display boolean whether a window can open
---@field devices integer
---@field free_bytes integer? of GPU memory, where the driver tells

---@alias mpmrt.Rows mpmrt.Array|number[]|mpmrt.VectorLike[]

---Packed rows of numbers.
---@class mpmrt.Array
---@operator len: integer
local Array = {}

---@param row integer from 1
---@return number ... one per component
function Array:get(row) end

---@param row integer from 1
---@param ... number|mpmrt.VectorLike
function Array:set(row, ...) end

---@return number ... one per component
function Array:min() end

---@return number ... one per component
function Array:max() end

---@return number ... one per component
function Array:mean() end

---@return any[]
function Array:totable() end

---@return string
function Array:bytes() end

---A region of space. It never changes: its operators and methods return new shapes.
---@class mpmrt.Shape
---@field open boolean whether some of it is a surface with no inside
---@operator add(mpmrt.Shape): mpmrt.Shape
---@operator sub(mpmrt.Shape): mpmrt.Shape
---@operator mul(mpmrt.Shape): mpmrt.Shape
local Shape = {}

---@return { min: mpmrt.Vector, max: mpmrt.Vector }
function Shape:bounds() end

---@param offset mpmrt.VectorLike
---@return mpmrt.Shape
function Shape:translate(offset) end

---@param degrees number anticlockwise
---@param axis mpmrt.VectorLike? in 3D
---@param center mpmrt.VectorLike? the origin if it is left out
---@return mpmrt.Shape
function Shape:rotate(degrees, axis, center) end

---@param factor number
---@param center mpmrt.VectorLike? the origin if it is left out
---@return mpmrt.Shape
function Shape:scale(factor, center) end

---Returns the largest copy that fits in the middle of the box, with its proportions kept.
---@param box mpmrt.Shape|{ min: mpmrt.VectorLike, max: mpmrt.VectorLike }
---@return mpmrt.Shape
function Shape:fit(box) end

---Returns a layer that is centred on the surface.
---@param thickness number
---@return mpmrt.Shape
function Shape:shell(thickness) end

---Each parameter of its model is a field too, and can be assigned.
---@class mpmrt.Material
---@field id integer
---@field name string
---@field model string
---@field solver mpmrt.Solver
---@field density number
---@field color mpmrt.VectorLike
---@field opacity number
---@field soften boolean trades its stiffness for speed; its parameters still read as the real ones
---@field softened table<string, number>? read only: the values that `soften` has put in their place
---@field [string] any

---@class mpmrt.Leg
---@field strain table<string, number>? by xx, xy and so on
---@field stress table<string, number?>? in Pa, by xx, yy, zz, xy, yz and xz
---@field duration number?
---@field steps integer?

---One point of a material. Each parameter of its model is a field too, and can be assigned.
---@class mpmrt.Specimen
---@field columns string[]
---@field history mpmrt.Table
---@field [string] any
local Specimen = {}

---@param leg mpmrt.Leg?
---@return table<string, number> row the last of its history
function Specimen:drive(leg) end

---@class mpmrt.Body
---@field id integer
---@field count integer when it was added
local Body = {}

---Takes the body's particles out of the simulation.
function Body:remove() end

---@class mpmrt.BodySettings
---@field material mpmrt.Material
---@field shape mpmrt.Shape?
---@field velocity mpmrt.VectorLike|(fun(position: mpmrt.Vector): any)|nil
---@field stress "at_rest"|number[]|(fun(position: mpmrt.Vector): number[])|nil
---@field vary table<string, fun(position: mpmrt.Vector): any>?
---@field temperature number|(fun(position: mpmrt.Vector): number)|nil
---@field jitter number?
---@field seed integer?
---@field per_cell integer?
---@field depth number?
---@field separate boolean?
---@field friction number? of a separate body
---@field positions mpmrt.Rows|string|nil rows, or the path of a point file
---@field columns string[]|integer[]|nil a point file's columns for x, y and z
---@field velocities mpmrt.Rows?
---@field masses mpmrt.Rows?
---@field affines mpmrt.Rows?
