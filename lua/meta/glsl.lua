---@meta
-- What a script can add in GLSL. docs/glsl.md has the details.

---Rows of one GLSL type, on the GPU.
---@class mpmrt.Buffer
---@field type string
---@field count integer
---@field bytes integer
---@operator len: integer
local Buffer = {}

---@return mpmrt.Array
function Buffer:read() end

---@param rows mpmrt.Rows
function Buffer:write(rows) end

---@param ... number|number[] one row, or one number for all of its components
function Buffer:fill(...) end

---Replaces each value with the sum of those before it.
function Buffer:scan() end

---Sorts in ascending order, stably.
---@param values mpmrt.Buffer? whose rows move with the keys
function Buffer:sort(values) end

---@param operation "sum"|"min"|"max"|nil
---@return number ... one per component
function Buffer:reduce(operation) end

function Buffer:release() end

---@class mpmrt.KernelSettings
---@field source string?
---@field file string?
---@field defines table<string, number|boolean|string>?

---@class mpmrt.Kernel
---@field group_size integer
local Kernel = {}

---@param count integer of elements
---@param arguments table<string, any>? a buffer for each block, and a value for each uniform
function Kernel:dispatch(count, arguments) end

function Kernel:release() end

---@alias mpmrt.Params table<string, number|boolean|mpmrt.VectorLike>

---@class mpmrt.SimulationKernelSettings
---@field update fun(subject: any, p: any)? in place of GLSL; docs/tracing.md has the details
---@field glsl string?
---@field file string?
---@field when "now"|"later"|"substep"|nil
---@field params mpmrt.Params?
---@field buffers table<string, mpmrt.Buffer>?
---@field relative_to mpmrt.VectorLike? the point that its positions are measured from

---Each of its parameters is a field too, and can be assigned.
---@class mpmrt.SimulationKernel
---@field when string
---@field glsl string
---@field [string] any
local SimulationKernel = {}

function SimulationKernel:run() end

function SimulationKernel:remove() end

---@alias mpmrt.Acceleration fun(x: mpmrt.Vector, v: mpmrt.Vector, t: number, p: any): any

---The parameters of its kind are keys too.
---@class mpmrt.ForceSettings
---@field kind "uniform"|"wind"|"attractor"|"vortex"|"turbulence"|"load"|nil
---@field acceleration mpmrt.VectorLike|mpmrt.Acceleration|nil a vector, for a uniform force
---@field buffers table<string, mpmrt.Buffer>? for the GLSL's readonly blocks
---@field glsl string?
---@field file string?
---@field params mpmrt.Params?
---@field relative_to mpmrt.VectorLike? the point that the GLSL's positions are measured from
---@field shape mpmrt.Shape?
---@field material mpmrt.Material?
---@field [string] any

---Each of its parameters is a field too, and can be assigned.
---@class mpmrt.Force
---@field kind string
---@field glsl string? nil for a built-in kind
---@field [string] any
local Force = {}

function Force:remove() end

---@class mpmrt.ModelSettings
---@field name string
---@field glsl string?
---@field file string?
---@field description string?
---@field params table<string, number|table>? of a model in Lua, as are the keys below
---@field state table<string, number|table>?
---@field kirchhoff_stress (fun(m: any, point: any): mpmrt.Matrix)?
---@field wave_speed (fun(m: any, point: any): number)?
---@field kinematic_viscosity (fun(m: any, point: any): number)?
---@field energy_density (fun(m: any, point: any): number)?
---@field max_expansion (fun(m: any): number)?
---@field keeps_only_volume boolean?
---@field fills_space boolean?

---@class mpmrt.Parameter
---@field default any nil if the runtime chooses it, or if it must be given
---@field range { min: number, max: number, excludes_min: boolean }
---@field unit string
---@field meaning string

---@class mpmrt.Model
---@field description string
---@field glsl string? of a model that is written in Lua
---@field params table<string, mpmrt.Parameter>
---@field state table<string, mpmrt.Parameter>?
