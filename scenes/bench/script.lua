-- What a script's own calls cost: a dispatch, and reading positions.
local mpm = require "mpmrt"

---@param action fun()
---@return number seconds the median of 9
local function time(action)
  local times = {}
  for i = 1, 9 do
    local started = mpm.now()
    action()
    times[i] = mpm.now() - started
  end
  table.sort(times)
  return times[5]
end

local values = mpm.buffer("float", 1000)
local scale = mpm.kernel [[
  layout(std430) buffer values { float v[]; };
  uniform float factor;
  void main() { uint i = mpm_index(); if (i < mpm_count) v[i] *= factor; }
]]
local seconds = time(function()
  for _ = 1, 1000 do
    scale:dispatch(#values, { values = values, factor = 2 })
  end
  values:read() -- so that no work is left in a queue
end)
print(("a dispatch over 1,000 elements: %.1f microseconds"):format(1e3 * seconds))

local cube = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }
local sim = mpm.simulation { domain = cube, dx = 1 / 50 }
sim:add { shape = mpm.box(cube), material = sim:material "water" }
sim:step()
seconds = time(function() sim:read "position" end)
print(("reading %d positions: %.1f ms"):format(sim.count, 1e3 * seconds))
