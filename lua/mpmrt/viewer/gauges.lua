-- The panel's readings: time, speed, memory, health and energy.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"

local ui = core.ui

local PLOTTED = 240

---@class mpmrt.Gauges
---@field rate number substeps per second
---@field since { now: number, steps: integer }
---@field energies number[]
---@field sampled { due: number, steps: integer? }
local Gauges = {}
Gauges.__index = Gauges

---@param sim mpmrt.Simulation
---@return mpmrt.Gauges
function Gauges.new(sim)
  local since = { now = core.now(), steps = sim.steps }
  return setmetatable({ rate = 0, since = since, energies = {}, sampled = { due = 0 } }, Gauges)
end

---@param sim mpmrt.Simulation
function Gauges:show_state(sim)
  local now = core.now()
  if now > self.since.now + 0.5 then
    self.rate = math.max(sim.steps - self.since.steps, 0) / (now - self.since.now)
    self.since = { now = now, steps = sim.steps }
  end
  ui.text(("t = %.5g s, %.0f substeps/s"):format(sim.time, self.rate))
  ui.text(("%d particles, %.1f MB"):format(sim.count, sim:memory().total / 1e6))
  local health, counts = sim:health(), {}
  for _, name in ipairs(check.sorted_keys(health)) do
    if health[name] > 0 then counts[#counts + 1] = ("%s %d"):format(name, health[name]) end
  end
  ui.text("health: " .. (#counts > 0 and table.concat(counts, ", ") or "no events"))
end

---Summing over many particles is slow, so it is limited to a tenth of the wall time.
---@param sim mpmrt.Simulation
function Gauges:show_energy(sim)
  local started, energies = core.now(), self.energies
  if started > self.sampled.due and sim.steps ~= self.sampled.steps then
    local totals = sim:totals()
    energies[#energies + 1] = totals.kinetic_energy
      + totals.affine_energy
      + totals.elastic_energy
      + totals.potential_energy
    if #energies > PLOTTED then table.remove(energies, 1) end
    self.sampled = { due = started + math.min(10 * (core.now() - started), 10), steps = sim.steps }
  end
  ui.plot(("total %.5g J"):format(energies[#energies] or 0), energies)
end

return Gauges
