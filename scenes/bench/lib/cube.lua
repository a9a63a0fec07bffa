-- The benchmark's scene: a cube that falls on the floor of a 1 m box.
local mpm = require "mpmrt"

local DX = 1 / 256

local cube = {
  DT = 5e-5,
  FLUID = {
    model = "fluid",
    density = 1000,
    bulk_modulus = 2.86e5,
    gamma = 7.15,
    viscosity = 0.01,
  },
}

---@param side integer in cells
---@return mpmrt.Vector corner the lowest one
---@return number size the length of an edge
function cube.bounds(side)
  local size = side * DX
  return mpm.vector { 0.5 - size / 2, 10 * DX, 0.5 - size / 2 }, size
end

---@param side integer in cells
---@param materials table[] the settings of each; several lie side by side, in slabs
---@param dt number? the benchmark's by default
---@return mpmrt.Simulation
function cube.simulation(side, materials, dt)
  local sim = mpm.simulation {
    domain = { min = { 0, 8 * DX, 0 }, max = { 1, 1, 1 } },
    dx = DX,
    dt = dt or cube.DT,
    gravity = { 0, -9.8, 0 },
  }
  local low, size = cube.bounds(side)
  local slab = mpm.vector { size / #materials, size, size }
  for _, material in ipairs(materials) do
    local shape = mpm.box { min = low, max = low + slab }
    sim:add { shape = shape, material = sim:material(material), velocity = { 0, -1, 0 } }
    low = low + { slab.x, 0, 0 }
  end
  return sim
end

return cube
