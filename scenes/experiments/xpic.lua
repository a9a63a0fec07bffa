-- XPIC(2) (Hammerquist and Nairn 2017), written in Lua, against PIC and APIC in a vortex.
-- A trip through the grid drops a share e = k^2 dx^2 / 4 of a wave. XPIC(2) sends what was dropped
-- on a second trip and adds it back, so it drops e^2. APIC drops 0.45 e^2, to leading order.
local mpm = require "mpmrt"
local p = mpm.params { cells = 32, substeps = 300 }

local SQUARE, DX = { min = { 0, 0 }, max = { 1, 1 } }, 1 / p.cells
local E = 2 * (2 * math.pi * DX) ^ 2 / 4
local DROPPED = { pic = E, xpic = E ^ 2, apic = 0.45 * E ^ 2 }

---Adds to PIC's velocities. The particles still move with the grid's velocity, as they do in PIC.
---@param sim mpmrt.Simulation
local function add_xpic(sim)
  sim.grid:channel { name = "once", scatter = function(particle) return particle.velocity end }
  sim.grid:channel { name = "twice", scatter = function(particle) return particle.grid.once end }
  sim:kernel {
    when = "substep",
    update = function(particle)
      particle.velocity = particle.velocity + particle.grid.once - particle.grid.twice
    end,
  }
end

---@param x mpmrt.Vector
---@return number[]
local function vortex(x)
  x = 2 * math.pi * x
  return { math.sin(x.x) * math.cos(x.y), -math.cos(x.x) * math.sin(x.y) }
end

local results = mpm.table { "transfer", "measured", "predicted" }
local history = mpm.table { "substep", "pic", "xpic", "apic" }
for _, name in ipairs { "pic", "xpic", "apic" } do
  local sim <close> = mpm.simulation {
    domain = SQUARE,
    dx = DX,
    gravity = { 0, 0 },
    walls = "periodic",
    transfer = name == "xpic" and "pic" or name,
  }
  local liquid = sim:material { model = "fluid", bulk_modulus = 1e6, tensile_strength = 1e4 }
  sim:add { shape = mpm.box(SQUARE), material = liquid, velocity = vortex }
  if name == "xpic" then add_xpic(sim) end
  sim:step() -- APIC's particles get their affine velocities from this first trip
  local start, kept = sim:totals().kinetic_energy, 1
  history:add { substep = 0, [name] = kept }
  for _ = 1, 20 do
    sim:step(p.substeps // 20)
    kept = sim:totals().kinetic_energy / start
    history:add { substep = sim.steps - 1, [name] = kept }
  end
  results:add { name, kept, (1 - DROPPED[name]) ^ (2 * (sim.steps - 1)) }
end
print(results)
history:plot(mpm.output "xpic.png", { y_label = "share of the kinetic energy kept" })
