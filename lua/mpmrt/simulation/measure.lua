-- sim:sum, sim:min, sim:max, sim:raycast and sim:probe.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local new_table = require "mpmrt.results.table"
local objects = require "mpmrt.trace.objects"
local parts = require "mpmrt.simulation.parts"
local trace = require "mpmrt.trace"
local vector = require "mpmrt.vector"

local measure = {}

local methods = core.methods "simulation"

local FILTER_KEYS = { "shape", "material", "body", "params", "relative_to" }

---@param sim mpmrt.Simulation
---@param operation string
---@param quantity any a field's name, GLSL, or a function
---@param filter any
---@return table settings for the core
local function settings_for(sim, operation, quantity, filter)
  local settings = {}
  if filter ~= nil then check.keys(operation, filter, FILTER_KEYS) end
  for key, value in pairs(filter or {}) do
    settings[key] = value
  end
  local is_function, what = type(quantity) == "function", "what " .. operation .. " measures"
  local is_valid = is_function or type(quantity) == "string"
  check.that(is_valid, what, "a function, the name of a field, or GLSL", quantity)
  if is_function or quantity:find "%(" then
    settings.value = quantity
    return (objects.prepare(settings, "value", function(func)
      return trace.of_particle(sim, func, "value", settings.params)
    end))
  end
  settings.field = quantity
  return settings
end

for _, operation in ipairs { "sum", "min", "max" } do
  methods[operation] = core.anchored(function(sim, quantity, filter)
    check.method_call(sim, "simulation")
    local rows = core.reduce(sim, operation, settings_for(sim, operation, quantity, filter))
    if #rows == 0 then return nil end
    local numbers = { rows:get(1) }
    return #numbers == 1 and numbers[1] or #numbers <= 3 and vector.new(numbers) or numbers
  end)
end

---@param sim mpmrt.Simulation
---@param ray mpmrt.Ray
---@return mpmrt.RayHit?
function methods.raycast(sim, ray)
  local hit = core.raycast(sim, ray)
  hit.collider = hit.collider and parts.collider(sim, hit.collider --[[@as integer]])
  return hit.position and hit or nil
end
methods.raycast = core.anchored(methods.raycast)

---The core's probe, which records the rows and saves them, and how many the table has of those.
---@alias mpmrt.ProbeSource { probe: mpmrt.CoreProbe, taken: integer }

---@type table<mpmrt.Simulation, table<mpmrt.Table, mpmrt.ProbeSource>>
local sources = setmetatable({}, { __mode = "k" })

---@type table<mpmrt.Table, fun()> what stops each probe
local removers = setmetatable({}, { __mode = "k" })

---Brings the tables of a simulation's probes up to date.
---@param sim mpmrt.Simulation
local function take_rows(sim)
  for results, source in pairs(sources[sim] or {}) do
    local cells, rows = rawget(results, "cells"), core.probe_read(source.probe, source.taken)
    for i = 1, #rows do
      cells[#cells + 1], source.taken = { rows:get(i) }, source.taken + 1
    end
  end
end

---Fills the probes' tables anew, from the state that has been restored.
---@param sim mpmrt.Simulation
function measure.restored(sim)
  for results, source in pairs(sources[sim] or {}) do
    rawset(results, "cells", {})
    source.taken = 0
  end
  take_rows(sim)
end

---@param sim mpmrt.Simulation
---@param settings mpmrt.ProbeSettings
---@return mpmrt.Probe
function methods.probe(sim, settings)
  local probe, columns = core.probe(sim, settings), {}
  for name in probe.columns:gmatch "%S+" do
    columns[#columns + 1] = name
  end
  local is_table, results = pcall(new_table, columns)
  if not is_table then
    probe:remove()
    error(results, 0)
  end
  local own = sources[sim] or {}
  sources[sim], own[results] = own, { probe = probe, taken = 0 }
  removers[results] = function()
    own[results] = nil
    probe:remove()
  end
  take_rows(sim)
  return results --[[@as mpmrt.Probe]]
end
methods.probe = core.anchored(methods.probe)

-- A probe's table has one method more than others. It is not stored in the table, which sim.saved
-- must be able to hold.
local events = getmetatable(new_table { "any" })
local find_method = events.__index
function events.__index(results, key)
  return key == "remove" and removers[results] or find_method(results, key)
end

local Stepping = {}

---The rows of the substeps before an error are taken too, and that error is the one to report.
---@param stepping { sim: mpmrt.Simulation }
---@param problem any
function Stepping.__close(stepping, problem)
  if problem == nil then return take_rows(stepping.sim) end
  pcall(take_rows, stepping.sim)
end

local MOVES = { [methods] = { "step", "advance", "p2g", "g2p" }, [core] = { "approach" } }
for owner, names in pairs(MOVES) do
  for _, name in ipairs(names) do
    local move = owner[name]
    owner[name] = core.anchored(function(sim, ...)
      local _ <close> = sources[sim] and setmetatable({ sim = sim }, Stepping)
      move(sim, ...)
    end)
  end
end

return measure
