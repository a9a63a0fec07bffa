-- A bar that is fixed at one end rings with the period 4 L / c.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "ringing_bar",
  title = "Ringing bar",
  reference = "A fixed-free bar with no sideways contraction has the period 4 L / sqrt(E / rho).",
}

local LENGTH, MODULUS, DENSITY, PERIODS = 1, 1e5, 1000, 3
local expected = 4 * LENGTH / math.sqrt(MODULUS / DENSITY)
local curves = mpm.table { "time (s)", "elastic", "neo_hookean", "exact" }

---@param model string
---@return number period
local function ring(model)
  local sim <close> = case:simulation {
    domain = { min = { 0, 0 }, max = { 1.25, 0.5 } },
    dx = LENGTH / 32,
    gravity = { 0, 0 },
    walls = { xmin = "sticky" },
  }
  sim:add {
    shape = mpm.box { min = { 0, 0.1875 }, max = { LENGTH, 0.3125 } },
    material = sim:material { model = model, youngs_modulus = MODULUS, poisson_ratio = 0 },
    velocity = function(at) return { 0.01 * math.sin(math.pi / 2 * at.x / LENGTH), 0 } end,
  }
  local crossings, step, before = {}, expected / 50, sim:totals().momentum.x
  local first = before
  while #crossings <= 2 * PERIODS do
    sim:advance(step)
    local now = sim:totals().momentum.x
    if now * before < 0 then table.insert(crossings, sim.time - step * now / (now - before)) end
    before = now
    local exact = math.cos(2 * math.pi * sim.time / expected)
    curves:add { ["time (s)"] = sim.time, [model] = now / first, exact = exact }
  end
  return (crossings[#crossings] - crossings[1]) / PERIODS
end

for _, model in ipairs { "elastic", "neo_hookean" } do
  case:relative(model .. ": period (s)", ring(model), expected, 0.02)
end
case:finish(curves, { y_label = "momentum, over its first value", style = { exact = "points" } })
