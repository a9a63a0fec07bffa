-- The front of a collapsing column of water, against Martin and Moyce's measurement.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "martin_moyce",
  title = "Dam break",
  reference = "The front of a column a wide and 2a high: Martin and Moyce, Phil. Trans. R. Soc. A "
    .. "244 (1952), as carried by TormodLandet/Ocellaris. Simulations run ahead of it.",
}

-- Z = front / a against T = t sqrt(2 g / a), for a column a wide and 2a high.
local T = { 0.84, 1.19, 1.43, 1.63, 1.83, 1.98, 2.2, 2.32, 2.51, 2.65, 2.83, 2.98, 3.11, 3.33 }
local Z = { 1.22, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3, 3.22, 3.44, 3.67, 3.89, 4.11 }
local G, CELLS = 9.81, 20

---@param sim mpmrt.Simulation
---@return number x the 99.5th percentile
local function front_of(sim)
  local positions, xs = sim:read "position", {}
  for i = 1, #positions do
    xs[i] = positions:get(i)
  end
  table.sort(xs)
  return xs[math.ceil(0.995 * #xs)]
end

---@param a number the column's width
---@param material table
---@return number[] Z at each T
local function collapse(a, material)
  local domain = { min = { 0, 0 }, max = { 6 * a, 2.5 * a } }
  local sim <close> = case:simulation { domain = domain, dx = a / CELLS }
  local column = mpm.box { min = { 0, 0 }, max = { a, 2 * a } }
  sim:add { shape = column, material = sim:material(material) }
  local fronts = {}
  for i, time in ipairs(T) do
    sim:advance(time / math.sqrt(2 * G / a) - sim.time)
    fronts[i] = front_of(sim) / a
  end
  return fronts
end

---@param dx number
---@return number[]
local function inviscid_collapse(dx)
  local a = CELLS * dx
  return collapse(a, { model = "fluid", bulk_modulus = 1000 * 400 * G * a })
end

local water = collapse(0.05715, { "water" })
local tiny, huge = inviscid_collapse(1e-5), inviscid_collapse(10)
local curves, gap = mpm.table { "T", "measured", "simulated" }, 0
for i = 1, #T do
  curves:add { T[i], Z[i], water[i] }
  case:relative(("Z at T = %g"):format(T[i]), water[i], Z[i], 0.2, 0.05)
  gap = math.max(gap, math.abs(tiny[i] / huge[i] - 1))
end
case:absolute("inviscid, cells of 10 um against 10 m (%)", 100 * gap, 0, 1)
case:finish(curves, { y_label = "Z = front / a", style = { measured = "points" } })
