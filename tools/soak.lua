-- Checks that memory stays flat: over many simulations, and over a long run of emitters and sinks.
local mpm = require "mpmrt"
local p = mpm.params { simulations = 1000, seconds = 3600 }

local SAMPLES, SLACK = 10, 4e6 -- bytes that an allocator may keep

---@return number host bytes, which hold llvmpipe's buffers too
---@return number gpu bytes, counted from any start
local function in_use()
  collectgarbage()
  local status <close> = assert(io.open "/proc/self/status")
  return 1024 * status:read("a"):match "VmData:%s*(%d+)", -(mpm.info().free_bytes or 0)
end

---@param name string
---@param work fun(): string? a tenth of it all
local function check_flat(name, work)
  local host, gpu = {}, {}
  for i = 1, SAMPLES do
    local note = work()
    host[i], gpu[i] = in_use()
    local sizes = ("host %.1f MB, GPU %+.1f MB"):format(host[i] / 1e6, (gpu[i] - gpu[1]) / 1e6)
    print(("%s, %d%%: %s %s"):format(name, 10 * i, sizes, note or ""))
  end
  assert(host[SAMPLES] - host[2] < SLACK and gpu[SAMPLES] - gpu[2] < SLACK, "memory has grown")
end

---@param solver mpmrt.Solver
---@return mpmrt.Simulation
local function fountain(solver)
  local domain = { min = { 0, 0 }, max = { 1, 1 } }
  local sim = mpm.simulation { domain = domain, dx = 1 / 16, solver = solver }
  local nozzle = mpm.box { min = { 0.1, 0.6 }, max = { 0.2, 0.8 } }
  sim:emitter { shape = nozzle, material = sim:material "water", velocity = { 1.5, 0 } }
  sim:collider { shape = mpm.sphere { center = { 0.5, 0.4 }, radius = 0.1 }, angular_velocity = 2 }
  sim:sink { shape = mpm.box { min = { 0, 0 }, max = { 1, 0.1 } } }
  return sim
end

local SOLVERS = { "mpm", "sph", "pbf", "incompressible" }
check_flat("simulations", function()
  for i = 1, p.simulations // SAMPLES do
    local sim <close> = fountain(SOLVERS[i % #SOLVERS + 1])
    local block = mpm.box { min = { 0.7, 0.7 }, max = { 0.9, 0.9 } }
    sim:add { shape = block, material = sim:material "oil" }
    sim:step(2)
    sim:restore(sim:snapshot())
    sim:read "position"
  end
end)

if p.seconds > 0 then
  local sim <close> = fountain "mpm"
  check_flat("one run", function()
    local finish = mpm.now() + p.seconds / SAMPLES
    repeat
      sim:advance(0.1)
      assert(sim:totals().mass >= 0)
    until mpm.now() > finish
    local ids = sim:read "id"
    return ("(%d bytes, %d particles of %d)"):format(sim:memory().total, #ids, ids:max())
  end)
end
