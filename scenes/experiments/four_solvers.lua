-- What does a dam break cost by each solver, once all keep the water's volume equally well?
-- Each is made stricter by degrees until one and the same gauge finds it within `error`.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", cells = 0, error = 0.01 } -- cells: across the column

local CELLS = p.cells > 0 and p.cells or mpm.quality(p.quality, { low = 12, high = 32 })
local IS_3D = mpm.quality(p.quality, { low = false, high = true })
local WIDTH, G, SAMPLES = 0.05715, 9.81, 10
local DX, COLUMNS, ROWS = WIDTH / CELLS, 6 * CELLS, 3 * CELLS

-- Martin and Moyce's last point but two: Z = front / width at T = t sqrt(2 g / width).
local T, Z = 2.98, 3.67

-- Each particle's volume, shared linearly among the cells that are seen from the side.
local GAUGE = [[
  layout(std430) buffer cells { uint fill[]; };
  void update(inout Particle p) {
    vec2 x = p.position.xy / dx - 0.5;
    for (int k = 0; k < 4; k++) {
      vec2 cell = floor(x) + vec2(k / 2, k % 2), weight = 1.0 - abs(x - cell);
      cell = clamp(cell, vec2(0), vec2(columns, rows) - 1.0);
      atomicAdd(fill[uint(cell.x * rows + cell.y)], uint(65536.0 * weight.x * weight.y + 0.5));
    }
  }
]]

---How much too full or empty the cells are, on average, that are not next to a surface.
---@param sim mpmrt.Simulation
---@return number
local function volume_error(sim)
  local cells <close> = mpm.buffer("uint", COLUMNS * ROWS)
  sim:kernel {
    glsl = GAUGE,
    buffers = { cells = cells },
    params = { columns = COLUMNS, rows = ROWS },
  }
  local fills, full = cells:read():totable(), 65536 * sim.count / (2 * CELLS ^ 2)
  local function fill(x, y) return fills[math.max(x, 0) * ROWS + math.max(y, 0) + 1] / full end
  local sum, count = 0, 0
  for x = 0, COLUMNS - 2 do
    for y = 0, ROWS - 2 do
      if math.min(fill(x + 1, y), fill(x, y + 1), fill(x + 1, y + 1)) > 0.75 then
        sum, count = sum + fill(x, y), count + 1
      end
    end
  end
  return math.abs(sum / count - 1)
end

---@param sim mpmrt.Simulation
---@return number x the 99.5th percentile
local function front_of(sim)
  local positions, xs = sim:read "position", {}
  for i = 1, #positions do
    xs[i] = positions:get(i)
  end
  local sorted <close> = mpm.buffer("float", xs)
  sorted:sort()
  return sorted:read():get(math.ceil(0.995 * #xs))
end

---@param solver mpmrt.Solver
---@param strictness number
---@return table row
local function collapse(solver, strictness)
  local tolerance = ({ pbf = 0.1 / strictness, incompressible = 0.1 / strictness ^ 2 })[solver]
  local sound_speed = math.sqrt(10 * strictness * G * WIDTH)
  local function corner(x, y) return { x * DX, y * DX, IS_3D and WIDTH / 2 or nil } end
  local origin = { 0, 0, IS_3D and 0 or nil }
  local sim <close> = mpm.simulation {
    solver = solver,
    domain = { min = origin, max = corner(COLUMNS, ROWS) },
    dx = DX,
    tolerance = tolerance,
  }
  sim:add {
    shape = mpm.box { min = origin, max = corner(CELLS, 2 * CELLS) },
    material = sim:material { "water", bulk_modulus = 1000 * sound_speed ^ 2 },
  }
  local seconds, errors = 0, 0
  for _ = 1, SAMPLES do
    local started = mpm.now()
    sim:advance(T / math.sqrt(2 * G / WIDTH) / SAMPLES)
    seconds = seconds + mpm.now() - started
    errors = errors + volume_error(sim)
  end
  return {
    solver = solver,
    setting = tolerance and ("tolerance %.2g"):format(tolerance)
      or ("sound at %.3g m/s"):format(sound_speed),
    ["volume error"] = errors / SAMPLES,
    substeps = sim.steps,
    seconds = seconds,
    ["peak MB"] = sim:memory().peak / 1e6,
    front = front_of(sim) / WIDTH,
    measured = Z,
  }
end

---@param solver mpmrt.Solver
---@return table row from a second run, which has no shaders to compile
local function cheapest(solver)
  for degree = 0, 16 do
    local strictness = 1.5 ^ degree
    if collapse(solver, strictness)["volume error"] <= p.error then
      return collapse(solver, strictness)
    end
  end
  error(("%s does not keep its volume within %g"):format(solver, p.error), 0)
end

local results = mpm.table {
  "solver",
  "setting",
  "volume error",
  "substeps",
  "seconds",
  "peak MB",
  "front",
  "measured",
}
for _, solver in ipairs { "mpm", "sph", "pbf", "incompressible" } do
  results:add(cheapest(solver))
end
print(results)
results:plot(mpm.output "four_solvers.png", {
  title = ("A dam break that keeps its volume within %g%%"):format(100 * p.error),
  y = "seconds",
})
