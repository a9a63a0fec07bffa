-- What a script's own calls cost: a dispatch, reading positions, and kernels in each substep.
local cube = require "lib.cube"
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params {
  side = 0, -- of the cube of fluid that the kernels run on, in cells; 0 is 50, or 12 on a CPU
  substeps = 400,
  runs = 5,
}

---@param action fun()
---@return number seconds the median of 9
local function time(action)
  local times = {}
  for i = 1, 9 do
    local started = mpm.now()
    action()
    times[i] = mpm.now() - started
  end
  return repeats.median(times)
end

local SIDE = p.side > 0 and p.side or mpm.info().software and 12 or 50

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

local unit = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }
local sim = mpm.simulation { domain = unit, dx = 1 / 50 }
sim:add { shape = mpm.box(unit), material = sim:material "water" }
sim:step()
seconds = time(function() sim:read "position" end)
print(("reading %d positions: %.1f ms"):format(sim.count, 1e3 * seconds))
sim:close()

-- The fluid of bench/block, with whatever `extend` adds to it.
---@param extend fun(sim: mpmrt.Simulation)
---@return number milliseconds per substep, the median of the runs
local function time_substep(extend)
  local block <close> = cube.simulation(SIDE, { cube.FLUID })
  extend(block)
  return repeats.time_substep(block, p.runs, p.substeps)
end

local plain = time_substep(function() end)
local count = 8 * SIDE * SIDE * SIDE
print(("a plain substep of %d particles of fluid: %.4f ms"):format(count, plain))

---@param what string
---@param extend fun(sim: mpmrt.Simulation)
local function compare(what, extend)
  local taken = time_substep(extend)
  print(("  with %s: %.4f ms, %.2f times"):format(what, taken, taken / plain))
end

compare("a kernel over nodes", function(block)
  block.grid:kernel { "void update(inout Node n) { n.velocity *= 0.9999; }", when = "substep" }
end)
compare("a kernel over particles", function(block)
  block:kernel { "void update(inout Particle p) { p.velocity *= 0.9999; }", when = "substep" }
end)
compare("a kernel that adds to a field", function(block)
  block:field { name = "age" }
  block:kernel { "void update(inout Particle p) { p.age += dt; }", when = "substep" }
end)
compare("a dye that diffuses through a channel", function(block)
  block:field { name = "dye", default = 1 }
  block.grid:channel { name = "dye", glsl = "float scatter(Particle p) { return p.dye; }" }
  block:kernel { "void update(inout Particle p) { p.dye = p.grid.dye; }", when = "substep" }
end)
