---@meta mpmrt.spec
-- The assertions that require "mpmrt.spec" adds to luassert, which it returns.

---@class luassert
local luassert = {}

---@param expected mpmrt.VectorLike
---@param actual mpmrt.VectorLike
---@param tolerance number on the distance between them
---@param message string? put before a failure
function luassert.vector_near(expected, actual, tolerance, message) end

---@param expected mpmrt.Rows
---@param actual mpmrt.Rows
---@param tolerance number on the distance between each pair of rows
---@param message string? put before a failure
function luassert.array_near(expected, actual, tolerance, message) end

---@param sim mpmrt.Simulation
---@param tolerances table<string, number> by the name of a total, in its unit
---@param action function
---@param message string? put before a failure
function luassert.conserves(sim, tolerances, action, message) end

return luassert
