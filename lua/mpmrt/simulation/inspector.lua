-- Following single particles: sim:pick, sim:inspect and sim:trace.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local new_table = require "mpmrt.results.table"
local parts = require "mpmrt.simulation.parts"

local inspector = {}

local methods = core.methods "simulation"

local SUFFIXES = {
  [2] = { "_x", "_y" },
  [3] = { "_x", "_y", "_z" },
  [4] = { "_xx", "_xy", "_yx", "_yy" },
  [9] = { "_xx", "_xy", "_xz", "_yx", "_yy", "_yz", "_zx", "_zy", "_zz" },
}

---@alias mpmrt.Trace { id: integer, fields: string[], steps: integer? }

---The live traces, by simulation and then by the table that each fills. The keys are weak, so a
---trace stops when the script drops its table.
---@type table<mpmrt.Simulation, table<mpmrt.Table, mpmrt.Trace>>
local traces = setmetatable({}, { __mode = "k" })

---@param sim mpmrt.Simulation
---@param x number
---@param y number
---@param view mpmrt.View?
---@return mpmrt.Hit?
function methods.pick(sim, x, y, view)
  local hit = core.pick(sim, x, y, view)
  hit.collider = hit.collider and parts.collider(sim, hit.collider --[[@as integer]])
  return hit.position and hit or nil
end
methods.pick = core.anchored(methods.pick)

---@param sim mpmrt.Simulation
---@param id integer
---@param fields string[]?
---@return table<string, mpmrt.Reading>? readings nil if the particle has been removed
function methods.inspect(sim, id, fields)
  local readings = core.inspect(sim, id, { fields = fields })
  return next(readings) and readings or nil
end
methods.inspect = core.anchored(methods.inspect)

---@param sim mpmrt.Simulation
---@param id integer
---@param fields string[]
---@return string[]? names nil if the particle has been removed
---@return number[] values
local function row_of(sim, id, fields)
  local readings, names, values = sim:inspect(id, fields), { "time" }, { sim.time }
  if not readings then return nil, values end
  for _, field in ipairs(fields) do
    local value = readings[field].value
    for k, suffix in ipairs(type(value) == "table" and SUFFIXES[#value] or { "" }) do
      table.insert(names, field .. suffix)
      table.insert(values, suffix == "" and value or value[k])
    end
  end
  return names, values
end

---Starts to fill a table. The particle and the fields are stored in the table itself, so that a
---trace which comes back in sim.saved can continue.
---@param sim mpmrt.Simulation
---@param rows mpmrt.Table
local function follow(sim, rows)
  local follows = rawget(rows, "follows")
  traces[sim] = traces[sim] or setmetatable({}, { __mode = "k" })
  traces[sim][rows] = traces[sim][rows] or follows and { id = follows.id, fields = follows.fields }
end

---Continues the traces after a checkpoint is restored. They already have a row for the present.
---@param sim mpmrt.Simulation
---@param restored table<mpmrt.Table, true> the tables in sim.saved
function inspector.resume(sim, restored)
  for rows in pairs(restored) do
    follow(sim, rows)
  end
  for _, trace in pairs(traces[sim] or {}) do
    trace.steps = sim.steps
  end
end

---Adds a row to each of a simulation's traces.
---@param sim mpmrt.Simulation
function inspector.record(sim)
  for rows, trace in pairs(traces[sim] or {}) do
    if trace.steps ~= sim.steps then
      local names, values = row_of(sim, trace.id, trace.fields)
      if names then rows:add(values) end
      trace.steps, traces[sim][rows] = sim.steps, names and trace
    end
  end
end

---@param sim mpmrt.Simulation
---@param id integer
---@param fields string[]?
---@return mpmrt.Table
function methods.trace(sim, id, fields)
  check.method_call(sim, "simulation")
  fields = fields or { "position", "velocity", "pressure", "stress", "plastic_strain" }
  check.that(type(fields) == "table" and #fields > 0, "fields", "a list of names", fields)
  local names = row_of(sim, id, fields)
  if not names then core.fail(("particle %d has been removed"):format(id)) end
  local rows = new_table(names or {})
  rawset(rows, "follows", { id = id, fields = { table.unpack(fields) } })
  follow(sim, rows)
  inspector.record(sim)
  return rows
end
methods.trace = core.anchored(methods.trace)

for _, name in ipairs { "step", "advance" } do
  local move = methods[name]
  methods[name] = core.anchored(function(sim, amount)
    move(sim, amount)
    inspector.record(sim)
  end)
end

return inspector
