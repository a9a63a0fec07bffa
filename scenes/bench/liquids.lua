-- The benchmark's cube of fluid, by the other three solvers, each at the substep that it chooses.
local cube = require "lib.cube"
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params { runs = 3, only = "" } -- only: a Lua pattern for the solvers' names

local DX, WARM_UP, TIMED = 1 / 256, 10, 50
local SIDES = mpm.quality("auto", { low = { 8 }, high = { 23, 50, 39, 84 } })

---@param solver mpmrt.Solver
---@param side integer cells
---@return table[] rows one for each run
local function run(solver, side)
  local is_pbf = solver == "pbf"
  local sim <close> = mpm.simulation {
    solver = solver,
    domain = { min = { 0, 8 * DX, 0 }, max = { 1, 1, 1 } },
    dx = DX,
    gravity = { 0, -9.8, 0 },
    tolerance = is_pbf and 0 or nil,
    max_iterations = is_pbf and 4 or nil,
  }
  local low, size = cube.bounds(side)
  sim:add {
    shape = mpm.box { min = low, max = low + { size, size, size } },
    material = sim:material(cube.FLUID),
    velocity = { 0, -1, 0 },
  }
  sim:advance(3 * DX) -- it has landed
  return repeats.from_start(sim, p.runs, function()
    local started, time = mpm.now(), sim.time
    sim:step(TIMED)
    return {
      solver = solver,
      particles = sim.count,
      ["ms/substep"] = 1e3 * (mpm.now() - started) / TIMED,
      ["dt (ms)"] = 1e3 * (sim.time - time) / TIMED,
      iterations = sim:diagnostics().iterations,
      ["bytes/particle"] = sim:memory().peak / sim.count,
    }
  end, WARM_UP)
end

local results =
  mpm.table { "solver", "particles", "ms/substep", "dt (ms)", "iterations", "bytes/particle" }
for _, solver in ipairs { "sph", "pbf", "incompressible" } do
  for _, side in ipairs(solver:find(p.only) and SIDES or {}) do
    local rows = run(solver, side)
    table.sort(rows, function(a, b) return a["ms/substep"] < b["ms/substep"] end)
    results:add(rows[(#rows + 1) // 2])
  end
end
print(("%s; the median of %d"):format(mpm.info().renderer, p.runs))
print(results)
