-- Shapes, with their operators and transforms. docs/shapes.md is their reference.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local objects = require "mpmrt.trace.objects"
local script = require "mpmrt.script"
local trace = require "mpmrt.trace"
local vector = require "mpmrt.vector"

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

---@class mpmrt.TorusSettings
---@field center mpmrt.VectorLike
---@field axis mpmrt.VectorLike?
---@field radius number to the middle of the tube
---@field tube number the radius of the tube itself

---@param settings mpmrt.TorusSettings
---@return mpmrt.Shape
function shapes.torus(settings) return (core.shape("torus", settings)) end

---The half-space behind a plane.
---@param settings { point: mpmrt.VectorLike, normal: mpmrt.VectorLike }
---@return mpmrt.Shape
function shapes.plane(settings) return (core.shape("plane", settings)) end

---@param settings { points: mpmrt.Rows }
---@return mpmrt.Shape
function shapes.polygon(settings) return (core.shape("polygon", settings)) end

---From an OBJ, STL, PLY, glTF or GLB file, or from lists. Vertices count from 1.
---@param source string|{ file: string?, vertices: mpmrt.Rows?, triangles: mpmrt.Rows? }
---@return mpmrt.Shape
function shapes.mesh(source)
  local settings = type(source) == "string" and { file = source } or source
  check.that(type(settings) == "table", "the argument of mesh", "a path, or a table", source)
  return (core.shape("mesh", script.with_path(settings, "file")))
end

---@class mpmrt.PointsSettings
---@field file string?
---@field columns string[]|integer[]|nil the file's columns for x, y and z
---@field positions mpmrt.Rows?
---@field radius number

---A ball about each point.
---@param settings mpmrt.PointsSettings
---@return mpmrt.Shape
function shapes.points(settings)
  return (core.shape("points", script.with_point_file(settings, "file")))
end

---@class mpmrt.HeightfieldSettings
---@field min mpmrt.VectorLike
---@field max mpmrt.VectorLike
---@field heights number[][]|number[]|string|fun(x: number, z: number): number
---@field samples integer? how often a function is sampled along the longer side

---@param settings mpmrt.HeightfieldSettings
---@return number[][] rows
local function sample_heights(settings)
  local box = shapes.box({ min = settings.min, max = settings.max }):bounds()
  local samples = settings.samples or (#box.min == 3 and 257 or 1025)
  local most = #box.min == 3 and 2049 or 4097
  local is_valid = check.is_finite(samples)
    and samples % 1 == 0
    and samples >= 2
    and samples <= most
  check.that(is_valid, "samples", "a whole number from 2 to " .. most, samples)
  local left, back = box.min[1], box.min[3] or 0
  local width, depth = box.max[1] - left, (box.max[3] or 0) - back
  local function steps(side) return math.ceil((samples - 1) * (side / math.max(width, depth))) end
  local rows, height_at = {}, settings.heights --[[@as function]]
  for row = 0, steps(depth) do
    local z, heights = back + depth * row / math.max(steps(depth), 1), {}
    for column = 0, steps(width) do
      local x = left + width * column / steps(width)
      local height = height_at(x, z)
      if not check.is_finite(height) then
        local _ <close> = core.c_locale()
        check.that(false, ("the height at x = %g, z = %g"):format(x, z), "a finite number", height)
      end
      heights[column + 1] = height
    end
    rows[row + 1] = heights
  end
  return rows
end

---Terrain, which is solid from min.y up to the heights.
---@param settings mpmrt.HeightfieldSettings
---@return mpmrt.Shape
function shapes.heightfield(settings)
  check.keys("heightfield", settings, { "min", "max", "heights", "samples" })
  local heights = settings.heights
  if type(heights) == "function" then
    heights = sample_heights(settings)
  elseif settings.samples then
    core.fail "samples is for heights that are a function"
  end
  local given = { min = settings.min, max = settings.max, heights = heights }
  return (core.shape("heightfield", script.with_path(given, "heights")))
end

---@class mpmrt.SdfSettings
---@field distance (fun(x: mpmrt.Vector): number)?
---@field glsl string? in place of `distance`, with the function `float distance_to(vecd x)`
---@field file string? of such GLSL
---@field min mpmrt.VectorLike
---@field max mpmrt.VectorLike

---The region of a box in which a signed distance is negative.
---@param given mpmrt.SdfSettings
---@return mpmrt.Shape
function shapes.sdf(given)
  local settings = objects.prepare(given, "distance", function(func, keys)
    check.that(vector.is_vector(keys.min), "min", "a vector", keys.min)
    return trace.distance(func, #keys.min)
  end)
  local shape = core.shape("sdf", settings)
  objects.note(shape, settings.glsl)
  return shape
end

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

function methods.shell(shape, thickness)
  return derive(shape, "shell", { thickness = thickness })
end

for _, functions in ipairs { shapes, methods } do
  for name, call in pairs(functions) do
    if type(call) == "function" then functions[name] = core.anchored(call) end
  end
end

return shapes
