-- --profile: GPU time by pass, over every simulation that a script steps.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"

local profiles = {}

---@type table<string, number>
local seconds = {}
local substeps, peak = 0, 0

---@param method function
---@return function
local function watched(method)
  return function(sim, ...)
    local before, first_step = sim:profile(), sim.steps
    method(sim, ...)
    for pass, total in pairs(sim:profile()) do
      seconds[pass] = (seconds[pass] or 0) + total - (before[pass] or 0)
    end
    substeps, peak = substeps + sim.steps - first_step, math.max(peak, sim:memory().peak)
  end
end

---Counts each call as it returns, since a simulation may be gone when the script ends.
function profiles.watch()
  local methods = core.methods "simulation"
  methods.step, methods.advance = watched(methods.step), watched(methods.advance)
  core.approach = watched(core.approach)
end

---@return boolean has_printed
function profiles.print()
  if substeps == 0 then return false end
  local total = 0
  for _, time in pairs(seconds) do
    total = total + time
  end
  print(("%-12s %10s %16s %6s"):format("pass", "GPU s", "ms per substep", "share"))
  for _, pass in ipairs(check.sorted_keys(seconds)) do
    local time = seconds[pass]
    print(
      ("%-12s %10.3f %16.4f %5.1f%%"):format(pass, time, 1e3 * time / substeps, 100 * time / total)
    )
  end
  print(("%d substeps; peak GPU memory %.1f MB"):format(substeps, peak / 1e6))
  return true
end

return profiles
