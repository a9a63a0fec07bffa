-- The line that is printed when a run ends.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"

local summary = {}

local EVENTS = {
  clamps = "a particle was held back at a wall or collider %d times",
  refused_splits = "%d particles were too small to split again",
  removed = "%d particles were removed",
  retries = "%d substeps were retried",
  speed_caps = "a speed was capped %d times",
  unconverged = "%d solves did not converge",
}

---@param sim mpmrt.Simulation
---@param substeps integer
---@param seconds number
function summary.print_outcome(sim, substeps, seconds)
  local _ <close> = core.c_locale()
  local parts = {
    ("%d particles at t = %.6g s, after %d substeps in %.1f s"):format(
      sim.count,
      sim.time,
      substeps,
      seconds
    ),
  }
  local health = sim:health()
  for _, name in ipairs(check.sorted_keys(EVENTS)) do
    if health[name] > 0 then parts[#parts + 1] = EVENTS[name]:format(health[name]) end
  end
  io.stderr:write(table.concat(parts, "; "), "\n")
end

return summary
