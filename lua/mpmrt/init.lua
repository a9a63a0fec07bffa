-- The module that scripts require. docs/lua.md is its reference.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local matrix = require "mpmrt.matrix"
local objects = require "mpmrt.trace.objects"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local params = require "mpmrt.script.params"
local random = require "mpmrt.script.random"
local shapes = require "mpmrt.shapes"
local trace_model = require "mpmrt.trace.model"
local vector = require "mpmrt.vector"
local with_glsl = require "mpmrt.script.glsl"

---@class mpmrt
local mpm = {
  version = core.version,
  info = core.info,
  now = core.now,
  flush = core.flush,
  params = params.declare,
  box = shapes.box,
  sphere = shapes.sphere,
  cylinder = shapes.cylinder,
  capsule = shapes.capsule,
  torus = shapes.torus,
  plane = shapes.plane,
  polygon = shapes.polygon,
  mesh = shapes.mesh,
  points = shapes.points,
  heightfield = shapes.heightfield,
  sdf = shapes.sdf,
  array = core.array,
  buffer = core.buffer,
  models = core.models(),
  presets = core.presets(),
  specimen = require "mpmrt.specimen",
  vector = vector.new,
  matrix = matrix.new,
  identity = matrix.identity,
  sampled = core.anchored(require("mpmrt.sampled").new),
  table = require "mpmrt.results.table",
  report = require "mpmrt.results.report",
}

---@param settings mpmrt.SimulationSettings
---@return mpmrt.Simulation
function mpm.simulation(settings)
  local sim = core.simulation(settings)
  output.number_of(sim)
  random.mix_in(settings.seed or 0)
  return sim
end
mpm.simulation = core.anchored(mpm.simulation)

---Picks a value by quality: "low", "high", or "auto" for high on a GPU and low on a CPU.
---@generic T
---@param quality string
---@param choices { low: T, high: T }
---@return T
function mpm.quality(quality, choices)
  check.keys("quality", choices, { "low", "high" })
  if quality == "auto" then quality = core.info().software and "low" or "high" end
  if quality ~= "low" and quality ~= "high" then
    core.fail(core.unknown("quality", tostring(quality), { "auto", "low", "high" }))
  end
  return choices[quality]
end

---A path in the folder that --out names or, in a sweep, in the case's own.
---@param name string
---@return string
function mpm.output(name)
  check.that(type(name) == "string", "the name of an output", "a string", name)
  return options.out .. "/" .. name
end

---Compiles a compute shader.
---@param settings string|mpmrt.KernelSettings
---@return mpmrt.Kernel
function mpm.kernel(settings) return core.kernel(with_glsl(settings, "source")) end

---Adds a material model, or replaces one that the script has added.
---@param settings mpmrt.ModelSettings
---@return string name
function mpm.model(settings)
  local traced = trace_model(settings)
  local given = traced and { glsl = traced.glsl, origin = traced.origin, line = traced.line }
    or with_glsl(settings, "glsl")
  given.name, given.description = settings.name, settings.description
  core.define_model(given)
  objects.models[given.name] = traced
  mpm.models[given.name] = core.models()[given.name]
  mpm.models[given.name].glsl = traced and traced.glsl
  return given.name
end
mpm.model = core.anchored(mpm.model)

---Gives `a` where `x` is above 0, and otherwise `b`. A vector `x` picks each component in turn.
---@generic T
---@param x number|mpmrt.VectorLike
---@param a T
---@param b T
---@return T
function mpm.where(x, a, b)
  if type(x) == "number" then
    if x > 0 then return a end
    return b
  end
  if not vector.is_vector(x) then
    core.fail "mpm.where first takes a number or a vector: for x > y, write x - y"
  end
  local picked = vector.new(x)
  for i = 1, #x do
    picked[i] = mpm.where(x[i], type(a) == "table" and a[i] or a, type(b) == "table" and b[i] or b)
  end
  return vector.new(picked)
end

require "mpmrt.simulation"

return mpm
