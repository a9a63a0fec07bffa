-- PIC damps and FLIP is noisy: energy and noise against the blend, in a vortex and a dam break.
-- A trip through the grid smooths a wave by k^2 D, of which a blend a lets 1 - a through.
local mpm = require "mpmrt"
local p = mpm.params { cells = 24, duration = 0.4, solver = "mpm" } -- or "incompressible"

local SQUARE, DX = { min = { 0, 0 }, max = { 1, 1 } }, 1 / p.cells

---@param sim mpmrt.Simulation
---@return number
local function energy(sim)
  local totals = sim:totals()
  return totals.kinetic_energy + totals.potential_energy + totals.elastic_energy
end

---The root mean square of the velocity that the grid cannot see, over that of all of it.
---@param sim mpmrt.Simulation
---@return number
local function noise(sim)
  local own, lost, all = sim:read("velocity"):totable(), 0, 0
  sim.flip = 0
  sim:p2g()
  sim:g2p { advect = false }
  for i, smooth in ipairs(sim:read("velocity"):totable()) do
    lost, all = lost + (own[i] - smooth):length() ^ 2, all + own[i]:length() ^ 2
  end
  return math.sqrt(lost / all)
end

---@param x mpmrt.Vector
---@return number[]
local function vortex(x)
  x = math.pi * x
  return { math.sin(x.x) * math.cos(x.y), -math.cos(x.x) * math.sin(x.y) }
end

---@param blend number
---@param is_vortex boolean
---@return number kept
---@return number noise
---@return integer substeps
local function run(blend, is_vortex)
  local is_staggered = p.solver == "incompressible"
  local sim <close> = mpm.simulation {
    solver = p.solver,
    domain = SQUARE,
    dx = DX,
    dt = is_staggered and DX / 8 or nil,
    transfer = "flip",
    flip = blend,
    gravity = is_vortex and { 0, 0 } or nil,
    walls = is_vortex and "roller" or "slip",
  }
  local tension = is_vortex and not is_staggered and 1e4 or 0 -- or the vortex's core would open
  sim:add {
    shape = mpm.box(is_vortex and SQUARE or { min = { 0, 0 }, max = { 0.3, 0.6 } }),
    material = sim:material { model = "fluid", bulk_modulus = 2e5, tensile_strength = tension },
    velocity = is_vortex and vortex or nil,
  }
  local start = energy(sim)
  sim:advance(p.duration)
  return energy(sim) / start, noise(sim), sim.steps
end

local results =
  mpm.table { "blend", "vortex", "predicted", "dam break", "vortex noise", "dam break noise" }
for _, blend in ipairs { 0, 0.5, 0.8, 0.9, 0.95, 1 } do
  local kept, vortex_noise, substeps = run(blend, true)
  local dam_kept, dam_noise = run(blend, false)
  local predicted = (1 - (1 - blend) * 2 * math.pi ^ 2 * DX ^ 2 / 4) ^ (2 * substeps)
  results:add { blend, kept, predicted, dam_kept, vortex_noise, dam_noise }
end
print(results)
results:plot(mpm.output "blend_energy.png", {
  y = { "vortex", "predicted", "dam break" },
  y_label = "share of the energy kept",
  style = { vortex = "points", ["dam break"] = "both" },
})
results:plot(mpm.output "blend_noise.png", {
  y = { "vortex noise", "dam break noise" },
  y_label = "share of the velocity that the grid cannot see",
  style = "both",
  log = "y",
})
