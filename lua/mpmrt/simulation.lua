-- The parts of a simulation that are written in Lua.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local output = require "mpmrt.output.state"
local parts = require "mpmrt.simulation.parts"
local script = require "mpmrt.script"
local series = require "mpmrt.output.series"
local with_glsl = require "mpmrt.script.glsl"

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
---@param settings string|mpmrt.ForceSettings
---@return mpmrt.Force
function methods.force(sim, settings)
  check.method_call(sim, "simulation")
  return core.force(sim, with_glsl(settings, "glsl"))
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
---@param given string|mpmrt.SimulationKernelSettings
---@return mpmrt.SimulationKernel
local function new_kernel(create, sim, given)
  local settings = with_glsl(given, "glsl")
  local kernel = create(sim, settings)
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

---@param sim mpmrt.Simulation
---@param settings string|mpmrt.SimulationKernelSettings
---@return mpmrt.SimulationKernel
function methods.kernel(sim, settings)
  check.method_call(sim, "simulation")
  return new_kernel(core.particle_kernel, sim, settings)
end

local remove = kernel_methods.remove

---@param kernel mpmrt.SimulationKernel
function kernel_methods.remove(kernel)
  remove(kernel)
  anchors[kernel] = nil
end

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
  kernel = function(sim, settings) return new_kernel(core.grid_kernel, sim, settings) end,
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
