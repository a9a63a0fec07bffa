-- sim:save and sim:restore, and sim.saved, the script's own table that goes with them.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local measure = require "mpmrt.simulation.measure"
local output = require "mpmrt.output.state"
local plain = require "mpmrt.base.plain"
local script = require "mpmrt.script"

local checkpoint = {}

local methods = core.methods "simulation"
local core_diagnostics, restore, snapshot = methods.diagnostics, methods.restore, methods.snapshot

---What Lua keeps beside the state, in a checkpoint or a snapshot.
---@alias mpmrt.Note { saved: table, diagnostics: table?, run: table? }

---The diagnostics that were saved with a state. They stand in for the solver's own until it takes a
---substep.
---@type table<mpmrt.Simulation, { steps: integer, diagnostics: table }?>
local restored_diagnostics = setmetatable({}, { __mode = "k" })

---@type table<mpmrt.Simulation, table>
local saved_tables = setmetatable({}, { __mode = "k" })

---@type table<mpmrt.Snapshot, string>
local snapshot_notes = setmetatable({}, { __mode = "k" })

methods.saved = {
  ---@param sim mpmrt.Simulation
  ---@return table
  get = function(sim)
    saved_tables[sim] = saved_tables[sim] or {}
    return saved_tables[sim]
  end,
  ---@param sim mpmrt.Simulation
  ---@param value table
  set = function(sim, value)
    check.that(type(value) == "table", "saved", "a table", value)
    saved_tables[sim] = value
  end,
}

---@param sim mpmrt.Simulation
---@return table
function methods.diagnostics(sim)
  local own, last = core_diagnostics(sim), restored_diagnostics[sim]
  if last and last.steps == sim.steps then plain.merge(own, last.diagnostics) end
  return own
end
methods.diagnostics = core.anchored(methods.diagnostics)

---@param sim mpmrt.Simulation
---@param run table? what sim:run needs in order to resume
---@return string
local function note_for(sim, run)
  return plain.encode({ saved = sim.saved, diagnostics = sim:diagnostics(), run = run }, "sim")
end

---@param sim mpmrt.Simulation
---@param path string
---@param run table?
function checkpoint.save(sim, path, run) core.save(sim, path, { note = note_for(sim, run) }) end

---Raises an error if the file is cut off or corrupt.
---@param path string
---@return mpmrt.Note
function checkpoint.note_of(path)
  local note = plain.decode(core.checkpoint_info(path).note)
  return type(note) == "table" and type(note.saved) == "table" and note or { saved = {} }
end

---@param sim mpmrt.Simulation
---@param source string|mpmrt.Snapshot
---@param note mpmrt.Note the note that was saved with the source
function checkpoint.restore(sim, source, note)
  restore(sim, source)
  plain.merge(sim.saved, note.saved)
  measure.restored(sim)
  restored_diagnostics[sim] = note.diagnostics
    and { steps = sim.steps, diagnostics = note.diagnostics }
end

---@param sim mpmrt.Simulation
---@param path string
function methods.save(sim, path)
  check.method_call(sim, "simulation")
  check.that(type(path) == "string" and path ~= "", "the path", "a file's name", path)
  output.write(path, function() checkpoint.save(sim, path) end)
end
methods.save = core.anchored(methods.save)

---@param sim mpmrt.Simulation
---@return mpmrt.Snapshot
function methods.snapshot(sim)
  check.method_call(sim, "simulation")
  local note = note_for(sim)
  local made = snapshot(sim)
  snapshot_notes[made] = note
  return made
end
methods.snapshot = core.anchored(methods.snapshot)

---@param sim mpmrt.Simulation
---@param source string|mpmrt.Snapshot
function methods.restore(sim, source)
  check.method_call(sim, "simulation")
  local path = type(source) == "string" and script.locate(source, true)
  local note = path and checkpoint.note_of(path) or plain.decode(snapshot_notes[source] or "")
  checkpoint.restore(sim, path or source, note)
end
methods.restore = core.anchored(methods.restore)

return checkpoint
