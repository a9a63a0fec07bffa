-- Small scenes and measures that specs share.
local mpm = require "mpmrt"

local scenes = {}

-- Each solver with a dimension, for specs of what all solvers share.
scenes.SOLVERS = { { "mpm", 2 }, { "mpm", 3 }, { "sph", 2 }, { "pbf", 2 }, { "incompressible", 2 } }

-- A vector for the dimension; z defaults to x.
function scenes.at(dimension, x, y, z)
  return mpm.vector(dimension == 2 and { x, y or x } or { x, y or x, z or x })
end

-- A unit square or cube of 16 cells a side, with `settings` laid over it.
function scenes.tank(dimension, settings)
  local domain = { min = scenes.at(dimension, 0), max = scenes.at(dimension, 1) }
  local all = { domain = domain, dx = 1 / 16 }
  for key, value in pairs(settings or {}) do
    all[key] = value
  end
  return mpm.simulation(all)
end

function scenes.cube(dimension, low, high)
  return mpm.box { min = scenes.at(dimension, low), max = scenes.at(dimension, high) }
end

-- A 2D tank with 64 particles of water in its middle.
function scenes.puddle(settings)
  local sim = scenes.tank(2, settings)
  local water = sim:material "water"
  return sim, water, sim:add { shape = scenes.cube(2, 0.375, 0.625), material = water }
end

-- Numbers from -1 to 1 that are the same in every run (Park and Miller's generator).
function scenes.random(seed)
  local state = 48271 * (seed + 1000) % 2147483647
  return function()
    state = state * 48271 % 2147483647
    return state / 1073741823.5 - 1
  end
end

function scenes.random_list(random, count, size)
  local list = {}
  for i = 1, count do
    list[i] = size * random()
  end
  return list
end

-- Dust of unlike masses at random in the middle of a tank, with random velocities and gradients.
function scenes.cloud(sim, random, count)
  local dimension = sim.dimension
  local lists = { positions = {}, velocities = {}, masses = {}, affines = {} }
  for i = 1, count do
    lists.positions[i] = scenes.at(dimension, 0.5) + scenes.random_list(random, dimension, 0.15)
    lists.velocities[i] = scenes.random_list(random, dimension, 1)
    lists.affines[i] = scenes.random_list(random, dimension * dimension, 10)
    lists.masses[i] = 0.1 * 4 ^ random()
  end
  lists.material = sim:material { model = "dust" }
  sim:add(lists)
  return lists
end

-- The largest difference between two lists of rows, and the largest number in the first.
function scenes.difference(expected, actual)
  assert(#expected == #actual, "the lists have different lengths")
  local worst, largest = 0, 0
  for i, row in ipairs(expected) do
    for k, value in ipairs(row) do
      local gap = math.abs(value - actual[i][k])
      worst = gap == gap and math.max(worst, gap) or math.huge
      largest = math.max(largest, math.abs(value))
    end
  end
  return worst, largest
end

return scenes
