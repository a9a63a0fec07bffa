-- What measuring costs, on the benchmark's cube of fluid.
local cube = require "lib.cube"
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params {
  side = 0, -- in cells; 0 for 50, a million particles, on a GPU and 8 on a CPU
  runs = 7,
}

local TIMED, PROBES, INTERVAL = 800, 10, 100
local side = p.side > 0 and p.side or mpm.info().software and 8 or 50
local low, size = cube.bounds(side)

---@param share number
---@return mpmrt.Vector point that share of the way along the cube's diagonal
local function diagonal(share) return low + mpm.vector { 1, 1, 1 } * (share * size) end

local sim = cube.simulation(side, { cube.FLUID })

---@param action fun()
---@return number milliseconds
local function time(action)
  local started = mpm.now()
  action()
  return 1e3 * (mpm.now() - started)
end

local every = INTERVAL * cube.DT

---@type { title: string?, probe: (fun(i: integer): mpmrt.ProbeSettings)?, times: number[]? }[]
local CASES = {
  {},
  { title = "at points", probe = function(i) return { at = diagonal(i / 20), every = every } end },
  {
    title = "on particles",
    probe = function(i) return { particle = i * sim.count // PROBES, every = every } end,
  },
}

-- The cases take turns, so that a drift of the GPU's clock affects them alike.
local turn = 0
local runs = repeats.from_start(sim, p.runs * #CASES, function()
  turn = turn % #CASES + 1
  local case, probes = CASES[turn], {}
  for i = 1, case.probe and PROBES or 0 do
    probes[i] = sim:probe(case.probe(i))
  end
  local spent = time(function() sim:step(TIMED) end)
  for _, probe in ipairs(probes) do
    assert(#probe == TIMED // INTERVAL + 1)
    probe:remove()
  end
  return { case = case, time = spent / TIMED }
end)
for _, run in ipairs(runs) do
  run.case.times = run.case.times or {}
  table.insert(run.case.times, run.time)
end

print(("%s; %d particles"):format(mpm.info().renderer, sim.count))
local plain = repeats.median(assert(CASES[1].times))
print(("%-48s %8.4f ms"):format("a plain substep", plain))
for i = 2, #CASES do
  local spent = repeats.median(assert(CASES[i].times))
  local title = ("with %d probes %s, every %d substeps"):format(PROBES, CASES[i].title, INTERVAL)
  print(("%-48s %8.4f ms, %.3f times the plain one"):format(title, spent, spent / plain))
end

local ball, points = mpm.sphere { center = diagonal(0.5), radius = size / 3 }, {}
for i = 1, 1000 do
  points[i] = diagonal(i / 1000)
end
local function energy(particle) return 0.5 * particle.mass * particle.velocity:length() ^ 2 end
for _, case in ipairs {
  { "sim:totals()", function() sim:totals() end },
  { "sim:totals { shape = ball }", function() sim:totals { shape = ball } end },
  { "sim:sum, of a Lua function", function() sim:sum(energy) end },
  { 'sim:max "density"', function() sim:max "density" end },
  { "sim:sample, at 1,000 points", function() sim:sample("pressure", points) end },
  { "sim:raycast", function() sim:raycast { from = diagonal(2), direction = { -1, -1, -1 } } end },
} do
  local times = {}
  for i = 1, 10 * p.runs do
    times[i] = time(case[2])
  end
  print(("%-48s %8.4f ms"):format(case[1], repeats.median(times)))
end
