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

return repeats
