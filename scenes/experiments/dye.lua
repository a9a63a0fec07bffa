-- A spot of dye diffuses as a stream carries it, through a field and a channel of the script's own.
-- A trip through the grid adds dx^2 / 2 to its variance, so relaxing towards the grid's mean at a
-- rate of 4 D / dx^2 gives a diffusivity D. The spot stays a Gaussian, of variance s^2 + 2 D t.
local mpm = require "mpmrt"
local p = mpm.params { cells = 40, diffusivity = 0.005, width = 0.07, duration = 0.6 }

local SQUARE, DX, STREAM = { min = { 0, 0 }, max = { 1, 1 } }, 1 / p.cells, mpm.vector { 0.4, 0 }
local START, RATE = mpm.vector { 0.35 + DX / 4, 0.5 + DX / 4 }, 4 * p.diffusivity / DX ^ 2

---@param offset mpmrt.Vector from the spot's centre
---@param time number
---@return number
local function exact(offset, time)
  local variance = p.width ^ 2 + 2 * p.diffusivity * time
  return p.width ^ 2 / variance * math.exp(-offset:dot(offset) / (2 * variance))
end

local sim <close> = mpm.simulation {
  domain = SQUARE,
  dx = DX,
  dt = math.min(0.2 / RATE, DX / 2),
  gravity = { 0, 0 },
  walls = "periodic",
}
sim:add { shape = mpm.box(SQUARE), material = sim:material { model = "dust" }, velocity = STREAM }
sim:field { name = "dye" }
sim:kernel { update = function(particle) particle.dye = exact(particle.position - START, 0) end }
sim.grid:channel { name = "dye", scatter = function(particle) return particle.dye end }
sim:kernel {
  when = "substep",
  update = function(particle, step)
    particle.dye = particle.dye + RATE * step.dt * (particle.grid.dye - particle.dye)
  end,
}

local results = mpm.table { "time (s)", "measured peak", "predicted" }
for _ = 1, 6 do
  sim:advance(p.duration / 6)
  results:add { sim.time, sim:max "dye", exact(mpm.vector { 0, 0 }, sim.time) }
end
print(results)
local profile = mpm.table { "from the centre (m)", "at the start", "measured", "predicted" }
local dye = sim:read "dye"
for row, x in ipairs(sim:read("position"):totable()) do
  local offset = x - START - sim.time * STREAM
  if math.abs(offset.y) < DX / 8 and math.abs(offset.x) < START.x then
    profile:add { offset.x, exact(offset, 0), dye:get(row), exact(offset, sim.time) }
  end
end
profile:plot(mpm.output "dye_profile.png", { y_label = "dye", style = { measured = "points" } })
sim:render(mpm.output "dye.png", { color = "dye" })
