-- The benchmark: a cube of fluid or elastic material lands on the floor.
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params {
  cases = "auto", -- one of SETS, "auto" by the device, or "start" for just one substep
  runs = 5,
  taichi = "", -- the command that runs tools/taichi_block.py, to time it beside the small cases
}

local DX, DT, TIMED, SPLASH_TIME = 1 / 256, 5e-5, 400, 0.6
local MATERIALS = {
  fluid = {
    model = "fluid",
    density = 1000,
    bulk_modulus = 2.86e5,
    gamma = 7.15,
    viscosity = 0.01,
  },
  elastic = { model = "elastic", density = 1000, youngs_modulus = 1e5, poisson_ratio = 0.3 },
  neo_hookean = { model = "neo_hookean" },
  scripted = { model = "scripted" },
}

-- The same stress as neo_hookean, as a script's own model.
local SCRIPTED = {
  name = "scripted",
  glsl = [[
    PARAM(youngs_modulus, 1e5, POSITIVE, "Pa", "stiffness in tension")
    PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")
    mat3 kirchhoff_stress(Params m, inout Point p) {
        Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
        return lame.mu * squared_stretch_change(p.H) + mat3(lame.lambda * log_volume_ratio(p.H));
    }
    float wave_speed(Params m, Point p) {
        return p_wave_speed(lame_from(m.youngs_modulus, m.poisson_ratio), m.density);
    }
  ]],
}

local SPRING = {
  params = { stiffness = 40, anchor = { 0.5, 0.2, 0.5 } },
  glsl = "vecd acceleration(vecd x, vecd v, float t) { return stiffness * (anchor - x); }",
}

-- A ball of 20,000 triangles, 20 cells across.
---@return mpmrt.Shape
local function ball_of_triangles()
  local SIDES, vertices, triangles = 100, {}, {}
  for n = 0, SIDES * (SIDES + 1) - 1 do
    local u, v = math.pi * (n // SIDES) / SIDES, 2 * math.pi * (n % SIDES) / SIDES
    local across = n // SIDES % SIDES == 0 and 0 or math.sin(u)
    vertices[n + 1] = { across * math.cos(v), math.cos(u), across * math.sin(v) }
    local a, b = n + 1, n + 1 - n % SIDES + (n + 1) % SIDES
    if n >= SIDES and n < SIDES * SIDES then triangles[#triangles + 1] = { a, b, a + SIDES } end
    if n < SIDES * (SIDES - 1) then triangles[#triangles + 1] = { b, b + SIDES, a + SIDES } end
  end
  return mpm.mesh({ vertices = vertices, triangles = triangles }):scale(10 * DX)
end

---@class BenchCase
---@field side integer cells
---@field material string
---@field set integer the first of SETS that has it
---@field flat boolean? in 2D
---@field splash boolean? timed when the liquid has climbed the walls and crashed back
---@field domain number?
---@field force boolean?
---@field singly boolean? each substep is a call of its own
---@field collider "sphere"|"mesh"|"shell"|nil half sunk in the cube's top, it turns and sinks
---@field claymore number? its ms per substep on an H100 80GB (Wang et al. 2020)

-- Each set includes those before it, except "huge", which needs 42 GB.
local SETS = { small = 1, main = 2, all = 3, huge = 4 }

---@type BenchCase[]
local CASES = {
  { set = 1, side = 16, material = "fluid", claymore = 0.300 },
  { set = 1, side = 16, material = "elastic" },
  { set = 2, side = 8, material = "fluid" },
  { set = 2, side = 8, material = "fluid", singly = true },
  { set = 2, side = 50, material = "fluid", claymore = 0.471 },
  { set = 2, side = 50, material = "elastic", claymore = 0.562 },
  { set = 2, side = 100, material = "fluid", claymore = 1.744 },
  { set = 2, side = 100, material = "elastic", claymore = 2.357 },
  { set = 2, side = 100, material = "fluid", splash = true },
  { set = 2, side = 200, material = "fluid" },
  { set = 2, side = 500, material = "fluid", flat = true, domain = 4 },
  { set = 2, side = 50, material = "fluid", collider = "sphere" },
  { set = 2, side = 50, material = "fluid", collider = "mesh" },
  { set = 2, side = 50, material = "fluid", collider = "shell" },
  { set = 3, side = 50, material = "elastic", collider = "mesh" },
  { set = 3, side = 50, material = "fluid", force = true },
  { set = 3, side = 100, material = "fluid", force = true },
  { set = 3, side = 100, material = "elastic", force = true },
  { set = 3, side = 100, material = "neo_hookean" },
  { set = 3, side = 100, material = "scripted" },
  { set = 3, side = 100, material = "fluid", domain = 4 },
  { set = 3, side = 100, material = "elastic", domain = 4 },
  { set = 4, side = 315, material = "fluid", domain = 2 },
}

---@param case BenchCase
---@return mpmrt.Simulation
local function set_up(case)
  local function at(across, y) return { across, y, not case.flat and across or nil } end
  local scale, half = case.domain or 1, case.side * DX / 2
  local sim = mpm.simulation {
    domain = { min = at(0, 8 * DX), max = at(scale, 8 * DX + scale * (1 - 8 * DX)) },
    dx = DX,
    dt = DT,
    gravity = at(0, -9.8),
  }
  local top = 10 * DX + 2 * half
  sim:add {
    shape = mpm.box { min = at(scale / 2 - half, 10 * DX), max = at(scale / 2 + half, top) },
    material = sim:material(MATERIALS[case.material]),
    velocity = at(0, -1),
  }
  if case.force then sim:force(SPRING) end
  if case.collider then
    local ball = case.collider == "sphere" and mpm.sphere { center = at(0, 0), radius = 10 * DX }
      or ball_of_triangles()
    local shape = case.collider == "shell" and ball:shell(0.1 * DX) or ball
    sim:collider {
      shape = shape:translate(at(scale / 2, top)),
      velocity = { 0.3, -1.3, 0 },
      angular_velocity = { 0, 0, 5 },
      friction = 0.3,
    }
  end
  return sim
end

-- The least that a substep moves. It reads and writes each particle's position and strain, and the
-- grid's nodes; its sums twice; and in every 32nd, all of each particle twice.
---@param sim mpmrt.Simulation
---@param case BenchCase
---@return number bytes
local function traffic(sim, case)
  local memory, state = sim:memory(), case.material == "fluid" and 16 or 48
  return 2 * (state * sim.count + memory.grid_nodes + 2 * memory.grid_sums + memory.particles / 32)
end

---@param sim mpmrt.Simulation
---@param case BenchCase
---@return table<string, number> figures times are in ms per substep
local function measure(sim, case)
  local before, started = sim:profile(), mpm.now()
  local each = case.singly and 1 or TIMED
  for _ = each, TIMED, each do
    sim:step(each) -- it returns when the GPU has finished
  end
  local figures = { time = 1e3 * (mpm.now() - started) / TIMED, count = sim.count }
  for pass, seconds in pairs(sim:profile()) do
    figures[pass] = 1e3 * (seconds - (before[pass] or 0)) / TIMED
  end
  figures.bytes = sim:memory().peak / sim.count
  figures.rate = traffic(sim, case) / figures.time / 1e6
  return figures
end

---@param case BenchCase
---@param sim mpmrt.Simulation ours, which Taichi's must end like
---@return number milliseconds per substep
local function time_taichi(case, sim)
  local pipe <close> = assert(io.popen(("%s %s %d"):format(p.taichi, case.material, case.side)))
  local time, height = pipe:read("a"):match "([%d.]+) ms, ([%d.]+) m%s*$"
  assert(time, "this gave no time: " .. p.taichi)
  local apart = math.abs(tonumber(height) - sim:totals().center_of_mass[2])
  assert(apart < DX, "Taichi's cube ends more than a cell from ours")
  return assert(tonumber(time))
end

---@param case BenchCase
---@return table<string, number>[] figures of each run
local function run(case)
  local sim <close> = set_up(case)
  if case.set == SETS.huge then -- a snapshot would not fit
    sim:step(50)
    return { measure(sim, case) }
  elseif not case.splash then
    return repeats.from_start(sim, p.runs, function()
      local figures = measure(sim, case)
      if case.set == SETS.small and p.taichi ~= "" then figures.taichi = time_taichi(case, sim) end
      return figures
    end)
  end
  local runs = {} -- a splash changes as it goes, so these follow one another
  sim:advance(SPLASH_TIME)
  for i = 1, p.runs do
    runs[i] = measure(sim, case)
  end
  return runs
end

---@param runs table<string, number>[]
---@param figure string
---@return number
local function median(runs, figure)
  table.sort(runs, function(a, b) return (a[figure] or 0) < (b[figure] or 0) end)
  return runs[(#runs + 1) // 2][figure] or 0
end

local info = mpm.info()
if p.cases == "start" then
  set_up({ set = 1, side = info.software and 16 or 100, material = "fluid" }):step()
  return
end
local set = p.cases == "auto" and (info.software and SETS.small or SETS.all) or SETS[p.cases]
assert(set, "cases is auto, small, main, all, huge or start")
mpm.model(SCRIPTED)

print(("%s; the median of %d, in ms per substep"):format(info.renderer, p.runs))
local HEAD = "%-22s     count      all particles    grid    sort  survey   bytes   GB/s  slowest"
local ROW = "%-22s %9d %8.4f %9.4f %7.4f %7.4f %7.4f %7.1f %6.0f %8.4f  %s"
print(HEAD:format "")
for _, case in ipairs(CASES) do
  if case.set == set or case.set < set and set < SETS.huge then
    local runs, row = run(case), {}
    local extra = case.flat and "2D" or case.splash and "splash" or case.force and "force"
    extra = extra or case.singly and "by step(1)" or case.collider
    extra = extra or case.domain and case.domain .. " m domain"
    row[1] = table.concat({ case.material, extra or nil }, ", ")
    for figure in ("count time particles grid sort survey bytes rate"):gmatch "%a+" do
      row[#row + 1] = median(runs, figure)
    end
    table.sort(runs, function(a, b) return a.time > b.time end)
    row[#row + 1] = runs[1].time
    local rival, time = "Taichi", median(runs, "taichi")
    if case.claymore and info.renderer:find "H100" then
      rival, time = "claymore", case.claymore
    end
    local beside = ("%s %.3f, %.2f times ours"):format(rival, time, time / row[3])
    row[#row + 1] = time > 0 and beside or ""
    print(ROW:format(table.unpack(row)))
  end
end
