---@meta
-- A simulation. Units are SI; docs/lua.md has the details.

---@alias mpmrt.Solver "mpm"|"sph"|"pbf"|"incompressible"

---@alias mpmrt.Wall "slip"|"roller"|"sticky"|"open"|"periodic"|number

---@alias mpmrt.Field
---| "id"
---| "position"
---| "displacement"
---| "velocity"
---| "acceleration"
---| "affine"
---| "mass"
---| "material"
---| "body"
---| "deformation"
---| "volume_ratio"
---| "density"
---| "pressure"
---| "temperature"
---| "stress"
---| "plastic_strain"
---| "damage"
---| string # a script's own field, a model's state, or a parameter that varies

---@alias mpmrt.NodeField "position"|"mass"|"velocity"|"axis"

---@class mpmrt.SimulationSettings
---@field domain { min: mpmrt.VectorLike, max: mpmrt.VectorLike }
---@field dx number?
---@field solver mpmrt.Solver?
---@field gravity mpmrt.VectorLike?
---@field walls mpmrt.Wall|table<string|integer, mpmrt.Wall>|nil
---@field dt number?
---@field transfer "auto"|"apic"|"pic"|"flip"|"aflip"|"asflip"|nil
---@field flip number?
---@field separation number[]|{ min: number?, max: number? }|nil
---@field kernel "linear"|"quadratic"|"cubic"|"wendland"|"poly6"|nil
---@field damping number?
---@field volume_correction boolean?
---@field demixing boolean?
---@field splitting boolean?
---@field soften boolean?
---@field tolerance number?
---@field max_iterations integer?
---@field artificial_viscosity number?
---@field xsph number?
---@field vorticity_confinement number?
---@field magnetic_field mpmrt.VectorLike?
---@field heat_speed number?
---@field wall_temperature number|table<string|integer, number>|nil
---@field ambient_temperature number?
---@field heat_transfer number?
---@field emissivity number?
---@field seed integer?
---@field tuning table<string, integer>?

---@class mpmrt.Motion
---@field count integer
---@field mass number
---@field momentum mpmrt.Vector
---@field center_of_mass mpmrt.Vector
---@field angular_momentum any a vector in 3D, and a number in 2D
---@field kinetic_energy number

---@class mpmrt.Totals: mpmrt.Motion
---@field affine_energy number
---@field elastic_energy number
---@field potential_energy number
---@field heat number

---@class mpmrt.Selection
---@field shape mpmrt.Shape?
---@field material mpmrt.Material?
---@field body mpmrt.Body|mpmrt.Emitter|nil

---@alias mpmrt.Amount { mass: number, momentum: mpmrt.Vector }

---@class mpmrt.ColliderLedger
---@field mass number
---@field momentum mpmrt.Vector what it has given the particles
---@field air mpmrt.Amount what it has itself gained from the air
---@field wind mpmrt.Amount what it has itself gained from wind forces

---@class mpmrt.Ledger
---@field gravity mpmrt.Amount
---@field forces mpmrt.Amount
---@field walls mpmrt.Amount
---@field damping mpmrt.Amount
---@field caps mpmrt.Amount
---@field surface_tension mpmrt.Amount
---@field script mpmrt.Amount
---@field emitters mpmrt.Amount
---@field sinks mpmrt.Amount
---@field colliders mpmrt.Amount|mpmrt.ColliderLedger[] all together, and each by its id
---@field residual mpmrt.Amount

---@class mpmrt.Health
---@field retries integer
---@field speed_caps integer
---@field clamps integer
---@field removed integer
---@field unconverged integer
---@field refused_splits integer
---@field refused_shifts integer

---@class mpmrt.Diagnostics
---@field iterations integer?
---@field density_error number?
---@field max_density_error number?
---@field neighbours number?
---@field max_neighbours integer?
---@field divergence_before number?
---@field divergence_error number?

---@class mpmrt.Snapshot
---@field time number
---@field bytes integer
local Snapshot = {}

function Snapshot:release() end

---The nodes with mass, between stages, ordered by x, then y, then z.
---@class mpmrt.Grid
local Grid = {}

---@param field mpmrt.NodeField
---@return mpmrt.Array
function Grid:read(field) end

---@param field mpmrt.NodeField
---@param rows mpmrt.Rows|mpmrt.Buffer
function Grid:write(field, rows) end

---@param field mpmrt.NodeField
---@return mpmrt.Buffer
function Grid:buffer(field) end

---@param settings function|string|mpmrt.SimulationKernelSettings over each Node
---@return mpmrt.SimulationKernel
function Grid:kernel(settings) end

---@class mpmrt.ChannelSettings
---@field name string
---@field scatter (fun(particle: any, p: any): any)? gives a number or a vector
---@field glsl string? in place of `scatter`
---@field params table<string, any>?
---@field relative_to mpmrt.VectorLike?

---@class mpmrt.Channel: mpmrt.SimulationKernel
---@field name string
---@field type "float"|"vector"

---@param settings mpmrt.ChannelSettings
---@return mpmrt.Channel
function Grid:channel(settings) end

---@return mpmrt.Motion
function Grid:totals() end

---@class mpmrt.Simulation
---@field grid mpmrt.Grid
---@field domain { min: mpmrt.Vector, max: mpmrt.Vector }
---@field saved table the script's own state, which checkpoints and snapshots keep
---@field flip number?
---@field time number
---@field steps integer
---@field count integer
---@field dimension integer
---@field dt number
---@field dx number
---@field gravity mpmrt.VectorLike
---@field damping number
---@field magnetic_field mpmrt.VectorLike
---@field heat_speed number
---@field wall_temperature number|table<string|integer, number>|nil
---@field ambient_temperature number
---@field heat_transfer number
---@field emissivity number
---@field walls { min: mpmrt.VectorLike, max: mpmrt.VectorLike, [string]: mpmrt.Wall }
local Simulation = {}

---@param settings string|table a preset's name, or a preset or model with parameters
---@return mpmrt.Material
function Simulation:material(settings) end

---@param settings mpmrt.BodySettings
---@return mpmrt.Body
function Simulation:add(settings) end

---@param settings mpmrt.ColliderSettings
---@return mpmrt.Collider
function Simulation:collider(settings) end

---@param settings mpmrt.EmitterSettings
---@return mpmrt.Emitter
function Simulation:emitter(settings) end

---@param settings { shape: mpmrt.Shape }
---@return mpmrt.Sink
function Simulation:sink(settings) end

---@param settings mpmrt.HeaterSettings
---@return mpmrt.Heater
function Simulation:heater(settings) end

---@param settings mpmrt.AirSettings?
---@return mpmrt.Air
function Simulation:air(settings) end

---@param settings mpmrt.NetSettings
---@return mpmrt.Net
function Simulation:rope(settings) end

---@param settings mpmrt.NetSettings
---@return mpmrt.Net
function Simulation:cloth(settings) end

---@param settings mpmrt.NetSettings
---@return mpmrt.Net
function Simulation:soft_body(settings) end

---@param settings mpmrt.MagnetSettings
---@return mpmrt.Magnet
function Simulation:magnet(settings) end

---@param points mpmrt.Rows
---@return mpmrt.Array rows H in A/m
function Simulation:magnetic_field_at(points) end

---@param settings mpmrt.Transition
function Simulation:transition(settings) end

---@param settings mpmrt.Acceleration|string|mpmrt.ForceSettings
---@return mpmrt.Force
function Simulation:force(settings) end

---@param settings function|string|mpmrt.SimulationKernelSettings over each Particle
---@return mpmrt.SimulationKernel
function Simulation:kernel(settings) end

function Simulation:p2g() end

function Simulation:update_grid() end

---@param settings { advect: boolean? }?
function Simulation:g2p(settings) end

---@return mpmrt.Snapshot
function Simulation:snapshot() end

---@param path string
function Simulation:save(path) end

---@param source mpmrt.Snapshot|string a snapshot, or a checkpoint's path
function Simulation:restore(source) end

---@return mpmrt.Ledger gains since the first substep, by source
function Simulation:ledger() end

---@param substeps integer? 1 by default
function Simulation:step(substeps) end

---@param seconds number
function Simulation:advance(seconds) end

---Moves heat alone; the particles and the clock stand still.
---@param seconds number
function Simulation:advance_heat(seconds) end

---@param settings mpmrt.RunSettings?
function Simulation:run(settings) end

---@class mpmrt.FieldSettings
---@field name string
---@field type "float"|"uint"|"vector"|"matrix"|nil
---@field default number|number[]|mpmrt.Vector|nil
---@field unit string?

---Gives every particle a field of the script's own.
---@param settings mpmrt.FieldSettings
function Simulation:field(settings) end

---@class mpmrt.FieldDescription
---@field type "float"|"uint"|"vector"|"matrix"|"vec3"|"mat3"
---@field width integer
---@field unit string
---@field writable boolean
---@field default any only for a script's own field

---@return table<string, mpmrt.FieldDescription> fields all that can be read, by name
function Simulation:fields() end

---@param field mpmrt.Field
---@return mpmrt.Array rows one per particle, in the order they were added
function Simulation:read(field) end

---@param field mpmrt.Field
---@param rows mpmrt.Rows|mpmrt.Buffer
function Simulation:write(field, rows) end

---@param field mpmrt.Field
---@return mpmrt.Buffer numbers as 32-bit scalars, in read's order
function Simulation:buffer(field) end

---@param filter mpmrt.Selection?
---@return mpmrt.Totals
function Simulation:totals(filter) end

---@return mpmrt.Health
function Simulation:health() end

---@return mpmrt.Diagnostics measures of the last substep, as far as the solver has them
function Simulation:diagnostics() end

---@return table<string, integer> bytes by buffer, with total and peak
function Simulation:memory() end

---@return table<string, number> seconds of GPU time, by pass
function Simulation:profile() end

---@return string
function Simulation:hash() end

---@param path string of a PNG
---@param view mpmrt.View?
function Simulation:render(path, view) end

---Compiles in parallel the shaders of the next substeps and, if a view is given, of its picture.
---@param view mpmrt.View?
function Simulation:compile(view) end

---@param x number pixels from the left of the picture
---@param y number pixels from its top
---@param view mpmrt.View?
---@return mpmrt.Hit?
function Simulation:pick(x, y, view) end

---@param id integer
---@param fields mpmrt.Field[]?
---@return table<string, mpmrt.Reading>? readings nil if the particle has been removed
function Simulation:inspect(id, fields) end

---@param id integer
---@param fields mpmrt.Field[]?
---@return mpmrt.Table rows which gain one after each step, advance and frame
function Simulation:trace(id, fields) end

---@param path string of a VTU, PVD, NPZ, PLY or CSV file
---@param settings mpmrt.ExportSettings?
function Simulation:export(path, settings) end

---@param settings mpmrt.SurfaceSettings?
---@return mpmrt.Surface
function Simulation:surface(settings) end

function Simulation:close() end
