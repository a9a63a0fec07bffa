-- Compares what a force's function gives on the GPU with what it gives in plain Lua.
local assert = require "luassert"
local mpm = require "mpmrt"

local traced = {}

-- Multiples of 1/8, at which floats and doubles agree on every comparison; some are equal, or 0.
local VALUES = { 0, 1, -1, 0.5, -0.375, 2, -2.25, 3, 0.125 }

---@param dimension integer?
---@return mpmrt.Simulation sim with a particle for each pair of VALUES, as its velocity
function traced.simulation(dimension)
  local z = dimension == 3 and 1 or nil
  local domain = { min = { 0, 0, z and 0 }, max = { 1, 1, z } }
  local sim = mpm.simulation { domain = domain, dx = 0.125, gravity = { 0, 0, z and 0 } }
  local positions, velocities = {}, {}
  for i, a in ipairs(VALUES) do
    for j, b in ipairs(VALUES) do
      table.insert(positions, { (i + 3) / 16, (j + 3) / 16, z and 0.5 })
      table.insert(velocities, { a, b, z and VALUES[(i + j) % #VALUES + 1] })
    end
  end
  sim:add { positions = positions, material = sim:material { model = "dust" } }
  sim:write("velocity", velocities)
  return sim
end

---Asserts that `func(v, id)`, which returns a vector, is the same on the GPU for each particle.
---@param sim mpmrt.Simulation
---@param func fun(v: mpmrt.Vector, id: integer): mpmrt.VectorLike
---@param tolerance number? relative, or absolute below 1
---@param note string?
function traced.agrees(sim, func, tolerance, note)
  local before, ids = sim:read "velocity", sim:read "id"
  sim:kernel(function(particle) particle.velocity = func(particle.velocity, particle.id) end)
  local after = sim:read "velocity"
  sim:write("velocity", before)
  for row = 1, #before do
    local v = mpm.vector { before:get(row) }
    local message = ("at %s %s"):format(v, note or "")
    local expected = func(v, ids:get(row))
    for axis, found in ipairs { after:get(row) } do
      local margin = (tolerance or 2e-6) * math.max(1, math.abs(expected[axis]))
      assert(
        math.abs(found - expected[axis]) <= margin,
        ("%s: %s, not %s"):format(message, found, expected[axis])
      )
    end
  end
end

return traced
