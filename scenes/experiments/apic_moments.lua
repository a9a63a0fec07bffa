-- The moments of each kernel, read off the grid around one particle, and what APIC rests on them.
-- Lengths are in cells. With a node cut from the support, the velocity lacks that node's share.
local mpm = require "mpmrt"

local VELOCITY, GRADIENT = mpm.vector { 0.3, -0.2 }, { 0.1, 0.4, -0.3, 0.2 }
local MOMENTS = {
  linear = function(t) return t * (1 - t) end,
  quadratic = function() return 1 / 4 end,
  cubic = function() return 1 / 3 end,
}

---@param kernel string
---@param x mpmrt.Vector
---@return mpmrt.Simulation sim with one particle's affine field on its grid
local function scattered(kernel, x)
  local sim =
    mpm.simulation { domain = { min = { 0, 0 }, max = { 16, 16 } }, dx = 1, kernel = kernel }
  local dust = sim:material { model = "dust" }
  sim:add {
    positions = { x },
    velocity = VELOCITY,
    affines = { GRADIENT },
    masses = { 1 },
    material = dust,
  }
  sim:p2g()
  return sim
end

---@param sim mpmrt.Simulation
---@param x mpmrt.Vector
---@param power integer
---@return number moment the sum of weight * offset^power, along x
local function moment(sim, x, power)
  local weights, sum = sim.grid:read "mass", 0
  for i, node in ipairs(sim.grid:read("position"):totable()) do
    sum = sum + weights:get(i) * (node.x - x.x) ^ power
  end
  return sum
end

local results = mpm.table { "kernel", "quantity", "measured", "predicted" }
for _, kernel in ipairs { "linear", "quadratic", "cubic" } do
  local x = mpm.vector { 8.3, 8.1 }
  local sim <close> = scattered(kernel, x)
  results:add { kernel, "sum of weights", moment(sim, x, 0), 1 }
  results:add { kernel, "first moment", moment(sim, x, 1), 0 }
  results:add { kernel, "D", moment(sim, x, 2), MOMENTS[kernel](0.3) }
  sim:g2p { advect = false }
  results:add { kernel, "dv_x/dy, back again", select(2, sim:read("affine"):get(1)), GRADIENT[2] }

  sim:p2g()
  local nodes, cut = sim.grid:read "velocity", sim.grid:totals().count // 2
  local share = sim.grid:read("mass"):get(cut) * nodes:get(cut)
  nodes:set(cut, 0, 0)
  sim.grid:write("velocity", nodes)
  sim:g2p { advect = false }
  local lost = VELOCITY.x - sim:read("velocity"):get(1)
  results:add { kernel, "v_x lost with a node cut", lost, share }
end
print(results)

local curves = mpm.table { "place", "linear", "quadratic", "cubic", "t (1 - t)", "1/4", "1/3" }
for sixteenths = 0, 16 do
  local t, row = sixteenths / 16, {}
  for i, kernel in ipairs { "linear", "quadratic", "cubic" } do
    local x = mpm.vector { 8 + t, 8.1 }
    local sim <close> = scattered(kernel, x)
    row[i], row[3 + i] = moment(sim, x, 2), MOMENTS[kernel](t)
  end
  curves:add { t, table.unpack(row) }
end
curves:plot(mpm.output "apic_moments.png", {
  x_label = "the particle's place t in its cell",
  y_label = "D / dx^2",
  style = { linear = "points", quadratic = "points", cubic = "points" },
})
