-- The benchmark: a cube of fluid or elastic material lands on the floor.
local mpm = require "mpmrt"
local p = mpm.params { cases = "auto", runs = 5 } -- cases: "small", "all", or "auto" by the device

local DX, WARM_UP, TIMED = 1 / 256, 50, 400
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
mpm.model {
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

-- Each is half sunk in the middle of the cube's top, and moves on into it, turning.
local BALL = ball_of_triangles()
local COLLIDERS = { mesh = BALL, shell = BALL:shell(0.1 * DX) }

---@class BenchCase
---@field side integer cells
---@field material string
---@field domain number?
---@field force boolean?
---@field collider string?
---@field small boolean?
---@field claymore number? its ms per substep on an H100 80GB (Wang et al. 2020)

---@type BenchCase[]
local CASES = {
  { side = 16, material = "fluid", claymore = 0.300, small = true },
  { side = 16, material = "elastic", small = true },
  { side = 50, material = "fluid", claymore = 0.471 },
  { side = 50, material = "elastic", claymore = 0.562 },
  { side = 100, material = "fluid", claymore = 1.744 },
  { side = 100, material = "elastic", claymore = 2.357 },
  { side = 50, material = "fluid", collider = "mesh" },
  { side = 50, material = "elastic", collider = "mesh" },
  { side = 50, material = "fluid", collider = "shell" },
  { side = 50, material = "fluid", force = true },
  { side = 100, material = "fluid", force = true },
  { side = 100, material = "elastic", force = true },
  { side = 100, material = "neo_hookean" },
  { side = 100, material = "scripted" },
  { side = 100, material = "fluid", domain = 4 },
  { side = 100, material = "elastic", domain = 4 },
}

---@param case BenchCase
---@return number milliseconds per substep
---@return number bytes per particle
---@return integer particles
local function run(case)
  local scale, half = case.domain or 1, case.side * DX / 2
  local sim <close> = mpm.simulation {
    domain = { min = { 0, 8 * DX, 0 }, max = { scale, 8 * DX + scale * (1 - 8 * DX), scale } },
    dx = DX,
    dt = 5e-5,
    gravity = { 0, -9.8, 0 },
  }
  local low = mpm.vector { scale / 2 - half, 10 * DX, scale / 2 - half }
  sim:add {
    shape = mpm.box { min = low, max = low + { 2 * half, 2 * half, 2 * half } },
    material = sim:material(MATERIALS[case.material]),
    velocity = { 0, -1, 0 },
  }
  if case.force then sim:force(SPRING) end
  if case.collider then
    sim:collider {
      shape = COLLIDERS[case.collider]:translate(low + { half, 2 * half, half }),
      velocity = { 0.3, -1.3, 0 },
      angular_velocity = { 0, 0, 5 },
      friction = 0.3,
    }
  end
  sim:step(WARM_UP)
  local started = mpm.now()
  sim:step(TIMED) -- it returns when the GPU has finished
  return 1e3 * (mpm.now() - started) / TIMED, sim:memory().peak / sim.count, sim.count
end

local info = mpm.info()
assert(p.cases == "auto" or p.cases == "small" or p.cases == "all", "cases is auto, small or all")
local only_small = p.cases == "small" or p.cases == "auto" and info.software
local runs = info.software and 1 or p.runs

print(("%s; the median of %d"):format(info.renderer, runs))
local ROW = "%10s  %-14s %-7s %12s %14s %18s"
print(ROW:format("particles", "model", "domain", "ms/substep", "bytes/particle", "claymore/this"))
for _, case in ipairs(CASES) do
  if case.small or not only_small then
    local times, bytes, count = {}, 0, 0
    for i = 1, runs do
      times[i], bytes, count = run(case)
    end
    table.sort(times)
    local time = times[(#times + 1) // 2]
    local compares = case.claymore and info.renderer:find "H100"
    print(
      ROW:format(
        count,
        table.concat({ case.material, case.force and "force" or case.collider }, ", "),
        (case.domain or 1) .. " m",
        ("%.4f"):format(time),
        ("%.1f"):format(bytes),
        compares and ("%.2f"):format(case.claymore / time) or "-"
      )
    )
  end
end
