-- A Taylor-Green vortex between slip walls decays at the rate that its viscosity gives.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "taylor_green",
  title = "Taylor-Green vortex",
  reference = "Kinetic energy decays as exp(-4 nu k^2 t); nu is 0.1 m^2/s, on 32 x 32 cells.",
}

local VISCOSITY, K, SECONDS = 0.1, math.pi, 0.5
local RATE = 4 * VISCOSITY * K ^ 2

local square = { min = { 0, 0 }, max = { 1, 1 } }
local sim = case:simulation { domain = square, dx = 1 / 32, gravity = { 0, 0 } }
sim:add {
  shape = mpm.box(square),
  material = sim:material {
    model = "fluid",
    bulk_modulus = 1000 * 20 ^ 2,
    viscosity = 1000 * VISCOSITY,
  },
  velocity = function(at)
    local x, y = K * at.x, K * at.y
    return { math.sin(x) * math.cos(y), -math.cos(x) * math.sin(y) }
  end,
}

local curves, first = mpm.table { "time (s)", "simulated", "exact" }, sim:totals().kinetic_energy
for i = 0, 20 do
  sim:advance(i * SECONDS / 20 - sim.time)
  curves:add { sim.time, sim:totals().kinetic_energy / first, math.exp(-RATE * sim.time) }
end
case:relative("decay rate (1/s)", -math.log(curves:row(#curves).simulated) / SECONDS, RATE, 0.05)
case:finish(curves, { log = "y", y_label = "share of the energy", style = { exact = "points" } })
