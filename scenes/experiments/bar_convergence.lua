-- A bar between two walls vibrates in its first mode, and should be at rest after a quarter period.
-- The speed that is left is the error: second order in dx, as the grid slows a wave by
-- (k dx)^2 / 8, and first order in dt, as velocity lags by half a substep.
local mpm = require "mpmrt"

local K, AMPLITUDE = math.pi, 1e-3 -- the bar is 1 m long, and sound crosses it in 1 s
local SOLID = { model = "elastic", density = 1, youngs_modulus = 1, poisson_ratio = 0 }

---@param cells integer
---@param substeps integer
---@return number measured
---@return number predicted
local function speed_left(cells, substeps)
  local dx, dt = 1 / cells, 0.5 / substeps
  local bar = { min = { 0, 0 }, max = { 1, 2 * dx } }
  local sim <close> = mpm.simulation {
    domain = bar,
    dx = dx,
    dt = dt,
    gravity = { 0, 0 },
    walls = "roller",
    transfer = "aflip",
    flip = 1,
  }
  sim:add {
    shape = mpm.box(bar),
    material = sim:material(SOLID),
    velocity = function(x) return { AMPLITUDE * math.sin(K * x.x), 0 } end,
  }
  local start = sim:totals().momentum.x
  sim:step(substeps)
  return sim:totals().momentum.x / start, math.pi / 2 * (K * dx) ^ 2 / 8 + K * dt / 2
end

local in_space = mpm.table { "dx", "measured", "predicted" }
for _, cells in ipairs { 4, 8, 16, 32 } do
  in_space:add { 1 / cells, speed_left(cells, 2 * cells * cells) }
end
local in_time = mpm.table { "dt", "measured", "predicted" }
for _, substeps in ipairs { 80, 160, 320, 640 } do
  in_time:add { 0.5 / substeps, speed_left(64, substeps) }
end

for name, results in pairs { dx = in_space, dt = in_time } do
  local style = { measured = "points" }
  results:plot(
    mpm.output("bar_" .. name .. ".png"),
    { log = "xy", y_label = "error", style = style }
  )
end
print(in_space)
print(in_time)
