-- Viscosity can only take energy from a pair of particles, yet too long a step gives them more.
-- One step of a drag c between two masses m leaves (1 - 2 c dt / m)^2 of their energy.
local mpm = require "mpmrt"

local DX, DENSITY, VISCOSITY, RADIUS = 0.1, 1000, 100, 1.2
local VOLUME = (DX / 2) ^ 2
local MASS = DENSITY * VOLUME

---Wendland's slope over r, but for a factor.
---@param cells number
---@return number
local function slope(cells) return math.max(1 - cells / RADIUS, 0) ^ 3 end

---The factor is the one that makes a lattice of particles exactly as viscous as the liquid.
---@return number drag between particles that are half a cell apart
local function predicted_drag()
  local moment = 0
  for x = -1, 1, 0.5 do
    for y = -1, 1, 0.5 do
      moment = moment + VOLUME * (x * DX) ^ 2 * slope(math.sqrt(x ^ 2 + y ^ 2))
    end
  end
  return 2 * VISCOSITY * VOLUME ^ 2 * slope(0.5) / moment
end

---@param dt number
---@return number? kept nothing if the solver refuses the step
local function by_solver(dt)
  local sim <close> = mpm.simulation {
    solver = "sph",
    domain = { min = { 0, 0 }, max = { 1, 1 } },
    dx = DX,
    dt = dt,
    gravity = { 0, 0 },
  }
  sim:add {
    positions = { { 0.5, 0.5 }, { 0.5 + DX / 2, 0.5 } },
    velocities = { { 0, 0.01 }, { 0, -0.01 } },
    material = sim:material { model = "fluid", bulk_modulus = 1, viscosity = VISCOSITY },
  }
  local before = sim:totals().kinetic_energy
  local is_taken, why = pcall(sim.step, sim)
  assert(is_taken or tostring(why):find "viscosity", why)
  return is_taken and sim:totals().kinetic_energy / before or nil
end

local unguarded = mpm.kernel {
  defines = { DIM = 2 },
  source = [[
    #include "lib/smoothing.glsl"
    layout(std430) buffer velocity { float v; };
    uniform float viscosity, gain;
    void main() {
      if (mpm_index() == 0u) v -= gain * viscous_drag(vec2(0.5, 0), viscosity, viscosity) * 2 * v;
    }
  ]],
}

---The solver's own force, without its check of the step.
---@param dt number
---@return number kept
local function by_force(dt)
  local velocity <close> = mpm.buffer("float", { 1 })
  local gain = dt / MASS * (VOLUME / DX ^ 2) ^ 2
  unguarded:dispatch(1, { velocity = velocity, viscosity = VISCOSITY, gain = gain })
  return velocity:read():get(1) ^ 2
end

local results = mpm.table { "2 c dt / m", "the solver", "measured", "predicted" }
for _, share in ipairs { 0.02, 0.1, 0.2, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5 } do
  local dt = share * MASS / (2 * predicted_drag())
  local kept = by_solver(dt)
  results:add { share, kept and "takes it" or "refuses", kept or by_force(dt), (1 - share) ^ 2 }
end
print(results)
results:plot(mpm.output "viscous_pair.png", {
  title = "A viscous pair after one step",
  y_label = "share of the energy kept",
  style = { measured = "points" },
})
