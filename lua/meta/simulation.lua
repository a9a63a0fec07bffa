---@meta
-- A simulation. Units are SI; docs/lua.md has the details.

---@alias mpmrt.Wall "slip"|"roller"|"sticky"|"open"|number

---@alias mpmrt.Field
---| "id"
---| "position"
---| "velocity"
---| "affine"
---| "mass"
---| "material"
---| "body"
---| "deformation"
---| "volume_ratio"
---| "density"
---| "pressure"
---| "stress"

---@class mpmrt.SimulationSettings
---@field domain { min: mpmrt.VectorLike, max: mpmrt.VectorLike }
---@field dx number?
---@field solver "mpm"?
---@field gravity mpmrt.VectorLike?
---@field walls mpmrt.Wall|table<string|integer, mpmrt.Wall>|nil
---@field dt number?
---@field damping number?
---@field volume_correction boolean?
---@field seed integer?
---@field tuning table<string, integer>?

---@class mpmrt.Totals
---@field count integer
---@field mass number
---@field momentum mpmrt.Vector
---@field center_of_mass mpmrt.Vector
---@field angular_momentum any a vector in 3D, and a number in 2D
---@field kinetic_energy number
---@field affine_energy number
---@field elastic_energy number
---@field potential_energy number

---@class mpmrt.Simulation
---@field time number
---@field steps integer
---@field count integer
---@field dimension integer
---@field dt number
---@field dx number
---@field gravity mpmrt.VectorLike
---@field damping number
local Simulation = {}

---@param settings string|table a preset's name, or a preset or model with parameters
---@return mpmrt.Material
function Simulation:material(settings) end

---@param settings mpmrt.BodySettings
---@return mpmrt.Body
function Simulation:add(settings) end

---@param substeps integer? 1 by default
function Simulation:step(substeps) end

---@param seconds number
function Simulation:advance(seconds) end

---@param settings mpmrt.RunSettings?
function Simulation:run(settings) end

---@param field mpmrt.Field
---@return mpmrt.Array rows one per particle, in the order they were added
function Simulation:read(field) end

---@param field mpmrt.Field
---@param rows mpmrt.Rows
function Simulation:write(field, rows) end

---@param filter { shape: mpmrt.Shape?, material: mpmrt.Material?, body: mpmrt.Body? }?
---@return mpmrt.Totals
function Simulation:totals(filter) end

---@return { retries: integer, speed_caps: integer, clamps: integer, removed: integer }
function Simulation:health() end

---@return table<string, integer> bytes by buffer, with total and peak
function Simulation:memory() end

---@return table<string, number> seconds of GPU time, by pass
function Simulation:profile() end

---@return string
function Simulation:hash() end

---@param path string of a PNG
---@param view mpmrt.View?
function Simulation:render(path, view) end

function Simulation:close() end
