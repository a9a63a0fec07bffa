-- The parts of a simulation that are written in Lua.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local objects = require "mpmrt.trace.objects"
local output = require "mpmrt.output.state"
local parts = require "mpmrt.simulation.parts"
local script = require "mpmrt.script"
local series = require "mpmrt.output.series"
local trace = require "mpmrt.trace"

local methods, kernel_methods = core.methods "simulation", core.methods "simulation kernel"

methods.run = require "mpmrt.run"
methods.magnet = require "mpmrt.simulation.magnet"

local add = methods.add

---@param sim mpmrt.Simulation
---@param settings mpmrt.BodySettings
---@return mpmrt.Body
function methods.add(sim, settings)
  check.method_call(sim, "simulation")
  return (add(sim, script.with_point_file(settings, "positions")))
end
methods.add = core.anchored(methods.add)

---@param sim mpmrt.Simulation
---@param given string|function|mpmrt.ForceSettings
---@return mpmrt.Force
function methods.force(sim, given)
  check.method_call(sim, "simulation")
  local settings, traced = objects.prepare(
    given,
    "acceleration",
    function(func, keys) return trace.force(sim, func, keys.params) end
  )
  local force = core.force(sim, settings)
  objects.note(force, settings.glsl, traced, sim)
  return force
end

local new_material = methods.material

---@param sim mpmrt.Simulation
---@param settings string|table
---@return mpmrt.Material
function methods.material(sim, settings)
  local material = new_material(sim, settings)
  local traced = objects.models[material.model]
  if traced then objects.note(traced, nil, traced, sim) end -- once, however many materials it has
  return material
end

parts.watch(methods)

local WRITERS = { simulation = "render", air = "export", net = "export", surface = "export" }
for class, name in pairs(WRITERS) do
  local write = core.methods(class)[name]
  core.methods(class)[name] = core.anchored(function(object, path, settings)
    output.write(path, function() write(object, path, settings) end)
  end)
end

local export = methods.export

---A PVD file gains a VTU file with each call.
---@param sim mpmrt.Simulation
---@param path string
---@param settings mpmrt.ExportSettings?
function methods.export(sim, path, settings)
  check.method_call(sim, "simulation")
  if type(path) == "string" and path:lower():find "%.pvd$" then
    series.export(sim, path, function(part) export(sim, part, settings) end)
  else
    output.write(path, function() export(sim, path, settings) end)
  end
end
methods.export = core.anchored(methods.export)

-- Anchors against garbage collection: a kernel keeps its buffers alive, and a simulation keeps the
-- kernels that run in its substeps.
---@type table<any, table<any, true>>
local anchors = setmetatable({}, { __mode = "k" })

---@param create fun(sim: mpmrt.Simulation, settings: table): mpmrt.SimulationKernel
---@param sim mpmrt.Simulation
---@param settings table
---@param traced mpmrt.Traced?
---@return mpmrt.SimulationKernel
local function new_kernel(create, sim, settings, traced)
  local kernel = create(sim, settings)
  objects.note(kernel, settings.glsl, traced, kernel.when == "substep" and sim or nil)
  anchors[kernel] = {}
  for _, buffer in pairs(settings.buffers or {}) do
    anchors[kernel][buffer] = true
  end
  if kernel.when == "substep" then
    anchors[sim] = anchors[sim] or {}
    anchors[sim][kernel] = true
  end
  return kernel
end

---A kernel whose settings were dropped would run at once, and never again.
---@param extra any what follows the first argument
local function check_alone(extra)
  if type(extra) ~= "table" then return end -- such as the count that string.gsub adds
  core.fail 'a kernel takes its code and its settings in one table, as in { f, when = "substep" }'
end

---@param sim mpmrt.Simulation
---@param given string|function|mpmrt.SimulationKernelSettings
---@param extra any
---@return mpmrt.SimulationKernel
function methods.kernel(sim, given, extra)
  check.method_call(sim, "simulation")
  check_alone(extra)
  local function make(func, keys) return trace.kernel(sim, func, keys.params) end
  return new_kernel(core.particle_kernel, sim, objects.prepare(given, "update", make))
end
methods.kernel = core.anchored(methods.kernel)

---@param sim mpmrt.Simulation
---@param given string|function|mpmrt.SimulationKernelSettings
---@param extra any
---@return mpmrt.SimulationKernel
local function new_grid_kernel(sim, given, extra)
  check_alone(extra)
  local function make(func, keys) return trace.kernel(sim, func, keys.params, true) end
  return new_kernel(core.grid_kernel, sim, objects.prepare(given, "update", make))
end

---@param sim mpmrt.Simulation
---@param given table
---@return mpmrt.SimulationKernel
local function new_channel(sim, given)
  local function make(func, keys) return trace.of_particle(sim, func, "scatter", keys.params) end
  local channel = new_kernel(core.grid_channel, sim, objects.prepare(given, "scatter", make))
  trace.channels[sim] = trace.channels[sim] or {}
  trace.channels[sim][channel] = true
  return channel
end

for _, class in ipairs { kernel_methods, core.methods "force" } do
  local remove = class.remove
  class.remove = function(object)
    remove(object)
    anchors[object] = nil
    objects.forget(object)
  end
end

objects.check_before(methods, "step advance p2g update_grid g2p")
objects.check_before(core, "approach")
objects.check_before(kernel_methods, "run")

-- sim.grid is an empty proxy, whose methods act on the simulation that it came from.
local Grid = {}
local GRID_EVENTS = { __index = Grid }

---@type table<table, mpmrt.Simulation>
local simulation_of = setmetatable({}, { __mode = "k" })

for name, call in pairs {
  read = core.grid_read,
  write = function(...) return core.grid_write(...) end, -- late, as the call log wraps it
  buffer = core.grid_buffer,
  totals = core.grid_totals,
  kernel = new_grid_kernel,
  channel = new_channel,
} do
  Grid[name] = function(grid, ...)
    if not simulation_of[grid] then check.method_call(nil, "grid") end
    return (call(simulation_of[grid], ...))
  end
end

methods.grid = {
  ---@param sim mpmrt.Simulation
  ---@return mpmrt.Grid
  get = function(sim)
    local grid = setmetatable({}, GRID_EVENTS)
    simulation_of[grid] = sim
    return grid
  end,
}

core.methods("collider").lock = {
  ---@param collider mpmrt.Collider
  ---@return string[]
  get = function(collider)
    local axes = {}
    for axis in core.fields(collider).lock:gmatch "%S+" do
      axes[#axes + 1] = axis
    end
    return axes
  end,
}

return methods
