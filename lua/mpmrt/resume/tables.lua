-- Saves and restores the rows that a run adds to the script's tables and traces. A table is
-- identified by its columns, and by how many tables with those columns the script made before it.
local tables = {}

---@type table<mpmrt.Table, string>
local keys = setmetatable({}, { __mode = "k" })

---@type table<mpmrt.Table, integer> the rows that each had when the run began
local before = setmetatable({}, { __mode = "k" })

---@type table<string, integer> by columns
local made = {}

function tables.reset() made = {} end

---@param results mpmrt.Table a new one
---@param columns string[]
function tables.register(results, columns)
  local heading = table.concat(columns, ", ")
  made[heading] = (made[heading] or 0) + 1
  keys[results] = ("table %d of %s"):format(made[heading], heading)
  rawset(results, "key", keys[results])
end

---Registers a table that has come back in sim.saved.
---@param results mpmrt.Table
function tables.adopt(results) keys[results] = keys[results] or rawget(results, "key") end

---@param value any
---@return string? key nil unless it is a table of results
function tables.key_of(value) return keys[value] end

function tables.begin_run()
  for results in pairs(keys) do
    before[results] = #results
  end
end

---@alias mpmrt.TablesRecord { made: table<string, integer>, rows: table<string, table[]> }

---@return mpmrt.TablesRecord
function tables.record()
  local rows = {}
  for results, key in pairs(keys) do
    local cells, first = rawget(results, "cells"), (before[results] or 0) + 1
    if #cells >= first then rows[key] = table.move(cells, first, #cells, 1, {}) end
  end
  return { made = made, rows = rows }
end

---Appends the saved rows, in place of any that on_resume has added.
---@param record mpmrt.TablesRecord
function tables.recall(record)
  made = record.made
  for results, key in pairs(keys) do
    local rows, cells, kept = record.rows[key], rawget(results, "cells"), before[results] or 0
    if rows then table.move(rows, 1, math.max(#rows, #cells - kept), kept + 1, cells) end
  end
end

---@type table<mpmrt.Table, true>
local incomplete = setmetatable({}, { __mode = "k" })

---Marks the tables as lacking their earlier rows, which a checkpoint of version 1 does not hold.
---@param restored table<mpmrt.Table, true> those that have come back in sim.saved
function tables.mark_incomplete(restored)
  for results in pairs(keys) do
    incomplete[results] = not restored[results] or nil
  end
end

---@param results mpmrt.Table
---@return boolean
function tables.is_incomplete(results) return incomplete[results] == true end

return tables
