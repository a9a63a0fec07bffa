-- Shapes, with their operators and transforms. docs/shapes.md is their reference.
local check = require "mpmrt.check"
local core = require "mpmrt.core"

local shapes = {}

---@param settings { min: mpmrt.VectorLike, max: mpmrt.VectorLike }
---@return mpmrt.Shape
function shapes.box(settings) return (core.shape("box", settings)) end

---@param settings { center: mpmrt.VectorLike, radius: number }
---@return mpmrt.Shape
function shapes.sphere(settings) return (core.shape("sphere", settings)) end

---@param settings { from: mpmrt.VectorLike, to: mpmrt.VectorLike, radius: number }
---@return mpmrt.Shape
function shapes.cylinder(settings) return (core.shape("cylinder", settings)) end

---@param settings { from: mpmrt.VectorLike, to: mpmrt.VectorLike, radius: number }
---@return mpmrt.Shape
function shapes.capsule(settings) return (core.shape("capsule", settings)) end

---@param settings { center: mpmrt.VectorLike, axis: mpmrt.VectorLike?, radius: number, tube: number }
---@return mpmrt.Shape
function shapes.torus(settings) return (core.shape("torus", settings)) end

---All that is behind a plane.
---@param settings { point: mpmrt.VectorLike, normal: mpmrt.VectorLike }
---@return mpmrt.Shape
function shapes.plane(settings) return (core.shape("plane", settings)) end

---@param settings { points: mpmrt.Rows }
---@return mpmrt.Shape
function shapes.polygon(settings) return (core.shape("polygon", settings)) end

local operators, methods = core.methods "shape operators", core.methods "shape"

for name, symbol in pairs { union = "+", difference = "-", intersection = "*" } do
  operators[name] = function(shape, other)
    check.that(type(shape) == "userdata", "each side of " .. symbol, "a shape", shape)
    check.that(type(other) == "userdata", "each side of " .. symbol, "a shape", other)
    return (core.shape(name, { shape = shape, other = other }))
  end
end

local function derive(shape, kind, settings)
  check.method_call(shape, "shape")
  settings.shape = shape
  return (core.shape(kind, settings))
end

function methods.bounds(shape)
  check.method_call(shape, "shape")
  return core.fields(shape).bounds
end

function methods.translate(shape, offset) return derive(shape, "translate", { offset = offset }) end

function methods.rotate(shape, degrees, axis, center)
  return derive(shape, "rotate", { degrees = degrees, axis = axis, center = center })
end

function methods.scale(shape, factor, center)
  return derive(shape, "scale", { factor = factor, center = center })
end

function methods.fit(shape, box)
  return derive(shape, "fit", { box = type(box) == "table" and shapes.box(box) or box })
end

function methods.shell(shape, thickness) return derive(shape, "shell", { thickness = thickness }) end

return shapes
