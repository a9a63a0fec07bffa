local mpm = require "mpmrt"
local probe = require "probe"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local DX, RADIUS = 1 / 16, 1.2 / 16
local at = scenes.at

-- Dust takes no room, so it stays where it is put.
local function listed(dimension, positions, settings)
  settings.solver, settings.gravity = "sph", at(dimension, 0)
  local sim <close> = scenes.tank(dimension, settings)
  sim:add { positions = positions, material = sim:material { model = "dust" } }
  sim:step()
  local lists = probe.neighbours(sim)
  for _, list in ipairs(lists) do
    table.sort(list)
  end
  return lists, sim:diagnostics()
end

-- `period` is the length of the x axis, if it wraps around.
local function brute_force(positions, period)
  local lists, total, most = {}, 0, 0
  for i, a in ipairs(positions) do
    lists[i] = {}
    for j, b in ipairs(positions) do
      local x, y, z = math.abs(a[1] - b[1]), a[2] - b[2], (a[3] or 0) - (b[3] or 0)
      x = period and math.min(x, period - x) or x
      if i ~= j and x * x + y * y + z * z < RADIUS ^ 2 then table.insert(lists[i], j) end
    end
    total, most = total + #lists[i], math.max(most, #lists[i])
  end
  return lists, total / #positions, most
end

local function assert_exact(dimension, positions, settings, period)
  local expected, mean, most = brute_force(positions, period)
  local lists, diagnostics = listed(dimension, positions, settings)
  assert.same(expected, lists)
  assert.near(mean, diagnostics.neighbours, 1e-9)
  assert.equal(most, diagnostics.max_neighbours)
  return most
end

local function scatter(positions, random, middle, size, count)
  for _ = 1, count do
    positions[#positions + 1] = middle + scenes.random_list(random, #middle, size)
  end
  return positions
end

describe("the neighbour search", function()
  for dimension = 2, 3 do
    it(("finds what brute force finds among random points in %dD"):format(dimension), function()
      for seed = 1, 3 do
        local positions = scatter({}, scenes.random(seed), at(dimension, 0.5), 0.49 / seed, 600)
        assert.is_true(assert_exact(dimension, positions, {}) > 2)
      end
    end)

    it(("drops none of clusters that are far apart in %dD"):format(dimension), function()
      local random, positions = scenes.random(7), {}
      for _, size in ipairs { 0, 0.1 * DX, DX, 3 * DX, 5 * DX } do
        local middle = at(dimension, 20) + scenes.random_list(random, dimension, 19)
        scatter(positions, random, middle, size, 150)
      end
      local domain = { min = at(dimension, 0), max = at(dimension, 40) }
      assert.is_true(assert_exact(dimension, positions, { domain = domain }) >= 149)
    end)
  end

  it("reaches through periodic walls, however near they are", function()
    for _, period in ipairs { 1, 0.5 } do
      local random, positions = scenes.random(8), {}
      for i = 1, 400 do
        positions[i] = { period * (1 + random()) / 2, 0.5 + 0.3 * random() }
      end
      assert_exact(2, positions, {
        domain = { min = { 0, 0 }, max = { period, 1 } },
        walls = { xmin = "periodic", xmax = "periodic" },
      }, period)
    end
  end)

  it("stays exact while particles leave the bounds that a plan was made for", function()
    local sim <close> = scenes.tank(2, { solver = "sph", gravity = { 0, 0 }, dt = 0.028 })
    local middle = mpm.vector { 0.5, 0.5 }
    sim:add {
      positions = scatter({}, scenes.random(5), middle, DX, 200),
      material = sim:material { model = "dust" },
      velocity = function(x) return (x - middle) * (0.7 / DX) end,
    }
    for _ = 1, 8 do
      local _, mean, most = brute_force(sim:read("position"):totable())
      sim:step()
      assert.near(mean, sim:diagnostics().neighbours, 1e-9)
      assert.equal(most, sim:diagnostics().max_neighbours)
    end
  end)

  it("says so where there are too many, and loses nothing", function()
    local sim <close> = scenes.tank(2, { solver = "sph" })
    local positions = scatter({}, scenes.random(9), mpm.vector { 0.5, 0.5 }, 0.1 * DX, 4200)
    sim:add { positions = positions, material = sim:material { model = "dust" } }
    local hash = sim:hash()
    refuses("has 4199 neighbours, and may have 4096", function() sim:step() end)
    assert.equal(hash, sim:hash())
  end)
end)
