-- Repeats a measurement from one state.
local mpm = require "mpmrt"

local CLOCK_TIME = 0.5 -- seconds of runs that do not count, in which an idle GPU's clock rises

local repeats = {}

---@generic T
---@param sim mpmrt.Simulation
---@param count integer
---@param measure fun(): T
---@param warm_up integer? the substeps before each, 50 by default
---@return T[]
function repeats.from_start(sim, count, measure, warm_up)
  warm_up = warm_up or 50
  local start <close>, results = sim:snapshot(), {}
  sim:step(warm_up)
  local ready = mpm.now() + (mpm.info().software and 0 or CLOCK_TIME)
  while #results < count do
    local counts = mpm.now() >= ready
    sim:restore(start)
    sim:step(warm_up)
    local result = measure()
    results[#results + 1] = counts and result or nil
  end
  return results
end

---@param values number[] sorted in place
---@return number
function repeats.median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

---@param sim mpmrt.Simulation
---@param count integer of runs
---@param substeps integer in each run
---@return number milliseconds per substep, the median of the runs
function repeats.time_substep(sim, count, substeps)
  return repeats.median(repeats.from_start(sim, count, function()
    local started = mpm.now()
    sim:step(substeps)
    return 1e3 * (mpm.now() - started) / substeps
  end))
end

return repeats
