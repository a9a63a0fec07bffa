---@meta
-- Colliders, emitters and sinks. Units are SI; docs/contact.md has the details.

---@alias mpmrt.Turning any a number in 2D, and a vector in 3D
---@alias mpmrt.Rotation any degrees in 2D, and a quaternion { x, y, z, w } in 3D
---@alias mpmrt.Axis "x"|"y"|"z"|"rx"|"ry"|"rz"

---@class mpmrt.ColliderProperties
---@field friction number?
---@field sticky boolean?
---@field keep_particles boolean?
---@field pivot mpmrt.VectorLike?
---@field density number? makes it a free body
---@field applied_force mpmrt.VectorLike?
---@field applied_torque mpmrt.Turning?
---@field lock mpmrt.Axis[]?
---@field temperature number? of its surface; without one, it insulates
---@field color mpmrt.VectorLike?
---@field opacity number?

---@class mpmrt.ColliderSettings: mpmrt.ColliderProperties
---@field shape mpmrt.Shape
---@field position mpmrt.VectorLike?
---@field rotation mpmrt.Rotation?
---@field velocity mpmrt.VectorLike?
---@field angular_velocity mpmrt.Turning?

---@class mpmrt.Collider: mpmrt.ColliderProperties
---@field id integer
---@field mass number? of a free body
---@field position mpmrt.VectorLike of the pivot
---@field rotation mpmrt.Rotation
---@field velocity mpmrt.VectorLike of the pivot
---@field angular_velocity mpmrt.Turning
---@field force mpmrt.Vector of the material on it: the mean over the last advance
---@field torque mpmrt.Turning the mean over the last advance, about the pivot
local Collider = {}

---@param goal { position: mpmrt.VectorLike?, rotation: mpmrt.Rotation?, over: number }
function Collider:move_to(goal) end

---@return mpmrt.Surface
function Collider:surface() end

function Collider:remove() end

---@class mpmrt.EmitterSettings
---@field shape mpmrt.Shape
---@field material mpmrt.Material
---@field velocity mpmrt.VectorLike
---@field rate number? kg/s
---@field temperature number?

---@class mpmrt.Emitter
---@field id integer the `body` of its particles
---@field velocity mpmrt.VectorLike
---@field rate number? kg/s; assign nil for all that flows through the shape
---@field temperature number?
---@field flow number kg/s: as much of `rate` as colliders leave room for
---@field emitted number kg
---@field withheld number kg that colliders have left no room for
local Emitter = {}

function Emitter:remove() end

---@class mpmrt.Sink
---@field id integer
local Sink = {}

function Sink:remove() end
