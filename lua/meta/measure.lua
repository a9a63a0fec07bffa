---@meta
-- Measuring on the GPU: docs/measuring.md.

---A function of a particle and the parameters, the name of a field, or GLSL that defines `value`.
---@alias mpmrt.Quantity (fun(particle: any, p: any): any)|string

---@class mpmrt.QuantityFilter: mpmrt.Selection
---@field params table<string, any>?
---@field relative_to mpmrt.VectorLike? the point that the function's positions are measured from

---@class mpmrt.ProbeSettings
---@field at mpmrt.VectorLike?
---@field particle integer? its id
---@field fields string[]?
---@field every number? s; by default, each substep

---@class mpmrt.Probe: mpmrt.Table
---@operator len: integer
local Probe = {}

---Stops recording. The table keeps its rows.
function Probe:remove() end

---@class mpmrt.Ray
---@field from mpmrt.VectorLike
---@field direction mpmrt.VectorLike

---@class mpmrt.RayHit: mpmrt.Hit
---@field distance number m

---@class mpmrt.Simulation
local Simulation = {}

---@param quantity mpmrt.Quantity
---@param filter mpmrt.QuantityFilter?
---@return any sum a number, a vector, or a matrix's numbers by rows
function Simulation:sum(quantity, filter) end

---@param quantity mpmrt.Quantity
---@param filter mpmrt.QuantityFilter?
---@return any least of each component; nil without particles
function Simulation:min(quantity, filter) end

---@param quantity mpmrt.Quantity
---@param filter mpmrt.QuantityFilter?
---@return any greatest of each component; nil without particles
function Simulation:max(quantity, filter) end

---@param field string
---@param points any a point, a list of points, or an array
---@return mpmrt.Array values with NaN where there is no material
function Simulation:sample(field, points) end

---@param settings mpmrt.ProbeSettings
---@return mpmrt.Probe
function Simulation:probe(settings) end

---@param ray mpmrt.Ray
---@return mpmrt.RayHit?
function Simulation:raycast(ray) end
