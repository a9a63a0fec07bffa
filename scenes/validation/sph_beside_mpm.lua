-- A liquid of SPH and a jelly of MPM: a drop hits it in free space, and it floats in a pool.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "sph_beside_mpm",
  title = "SPH beside MPM",
  reference = "Momentum is kept in a collision, and a body floats as deep as Archimedes says.",
}

local DX, HEIGHT, POOL, DENSITY, SAMPLES = 0.025, 0.15, 0.5, 500, 30
local curves = mpm.table { "time (s)", "drop", "jelly", "both" }

---@param dimension integer
local function collide(dimension)
  local function at(x, y) return mpm.vector { x, y, dimension == 3 and y or nil } end
  local sim <close> = mpm.simulation {
    domain = { min = at(0, 0), max = at(1, 1) },
    dx = 1 / 64,
    gravity = at(0, 0),
    walls = "open",
  }
  local jelly = sim:material "jelly"
  sim:add { shape = mpm.box { min = at(0.4, 0.35), max = at(0.6, 0.65) }, material = jelly }
  sim:add {
    shape = mpm.sphere { center = at(0.3, 0.52), radius = 0.08 },
    material = sim:material { "water", solver = "sph", bulk_modulus = 4e5 },
    velocity = at(2, 0),
  }
  local start, worst = sim:totals().momentum, 0
  for _ = 1, SAMPLES do
    sim:advance(0.06 / SAMPLES)
    local both, taken = sim:totals().momentum, sim:totals({ material = jelly }).momentum.x
    worst = math.max(worst, (both - start):length() / start.x)
    if dimension == 2 then curves:add { sim.time, both.x - taken, taken, both.x } end
  end
  case:absolute(("%dD: change of momentum, as a share"):format(dimension), worst, 0, 1e-3)
end

---@param dimension integer
local function float(dimension)
  local function at(x, y) return mpm.vector { x, y, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0, 0), max = at(POOL, 0.4) }, dx = DX }
  local jelly = sim:material { "jelly", density = DENSITY, youngs_modulus = 1e5 }
  local raft = mpm.box { min = at(0.1, 0.15), max = at(0.4, 0.15 + HEIGHT) }
  sim:add { shape = raft, material = jelly }
  sim:add {
    shape = mpm.box { min = at(0, 0), max = at(POOL, 0.2) } - raft,
    material = sim:material { "water", solver = "sph" },
  }
  sim.damping = 5
  sim:advance(1)
  local bottom = 0
  for _ = 1, SAMPLES do
    sim:advance(0.6 / SAMPLES)
    bottom = bottom + (sim:totals({ material = jelly }).center_of_mass.y - HEIGHT / 2) / SAMPLES
  end
  local level = sim:totals().mass / 1000 / POOL ^ (dimension - 1)
  local name = ("%dD: draught (cells)"):format(dimension)
  case:absolute(name, (level - bottom) / DX, DENSITY / 1000 * HEIGHT / DX, 0.5)
end

for _, dimension in ipairs(case:dimensions()) do
  collide(dimension)
  float(dimension)
end
case:finish(curves, { y_label = "momentum (kg/s)" })
