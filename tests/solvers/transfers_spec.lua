require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local DX = 1 / 16
local KERNELS = { "linear", "quadratic", "cubic" }

local function round_trip(sim)
  sim:p2g()
  sim:g2p { advect = false }
end

local function magnitude(x) return type(x) == "number" and math.abs(x) or x:length() end

-- The field a + C x at each position.
local function affine_field(a, C, positions)
  local rows = {}
  for n, x in ipairs(positions) do
    rows[n] = mpm.vector(a)
    for k, entry in ipairs(C) do
      local i, j = (k - 1) // #x + 1, (k - 1) % #x + 1
      rows[n][i] = rows[n][i] + entry * x[j]
    end
  end
  return rows
end

local function repeated(row, count)
  local rows = {}
  for i = 1, count do
    rows[i] = row
  end
  return rows
end

for dimension = 2, 3 do
  describe(("in %dD, a counterflow"):format(dimension), function()
    for _, transfer in ipairs { "flip", "aflip", "asflip" } do
      it("keeps the square of the blend of its energy about the mean, with " .. transfer, function()
        local random = scenes.random(dimension)
        for _, blend in ipairs { 0, 0.5, 0.95, 1 } do
          local sim <close> = scenes.tank(dimension, { transfer = transfer, flip = blend })
          local x = scenes.at(dimension, 0.5) + scenes.random_list(random, dimension, 0.3)
          local v = mpm.vector(scenes.random_list(random, dimension, 1))
          local masses = { 1, blend == 0.5 and 1 or 5 ^ random() }
          local dust = sim:material { model = "dust" }
          sim:add { positions = { x, x }, velocities = { v, -v }, masses = masses, material = dust }
          local before = sim:totals()
          local of_mean = before.momentum:dot(before.momentum) / (2 * before.mass)
          round_trip(sim)
          local kept = (sim:totals().kinetic_energy - of_mean) / (before.kinetic_energy - of_mean)
          assert.near(blend ^ 2, kept, 1e-5)
          assert.vector_near(before.momentum, sim:totals().momentum, 1e-5)
        end
      end)
    end
  end)

  for _, kernel in ipairs(KERNELS) do
    describe(("in %dD, the %s kernel"):format(dimension, kernel), function()
      it("has a sum of 1, a first moment of 0, and its own D", function()
        local random = scenes.random(10 + dimension)
        for _ = 1, 5 do
          local sim <close> = scenes.tank(dimension, { kernel = kernel })
          local x = scenes.at(dimension, 0.5) + scenes.random_list(random, dimension, 0.45)
          sim:add { positions = { x }, masses = { 1 }, material = sim:material { model = "dust" } }
          sim:p2g()
          local nodes, weights = sim.grid:read("position"):totable(), sim.grid:read "mass"
          assert.near(1, sim.grid:totals().mass, 1e-6)
          assert.vector_near(x, sim.grid:totals().center_of_mass, 1e-6 * DX)
          for k = 0, dimension ^ 2 - 1 do
            local i, j, D = k // dimension + 1, k % dimension + 1, 0
            for n, node in ipairs(nodes) do
              D = D + weights:get(n) * (node[i] - x[i]) * (node[j] - x[j]) / DX ^ 2
            end
            local t = x[i] / DX % 1
            local expected = ({ linear = t * (1 - t), quadratic = 1 / 4, cubic = 1 / 3 })[kernel]
            assert.near(i == j and expected or 0, D, 1e-6)
          end
        end
      end)

      it("lets APIC reproduce any affine field, on the grid's planes too", function()
        for seed = 1, 4 do
          local random = scenes.random(seed)
          local sim <close> = scenes.tank(dimension, { kernel = kernel })
          local cloud = scenes.cloud(sim, random, 5 ^ (seed - 1) + 1)
          cloud.positions[1] = scenes.at(dimension, 0.25, 0.75)
          sim:write("position", cloud.positions)
          local a = scenes.random_list(random, dimension, 1)
          local C = scenes.random_list(random, dimension * dimension, 3)
          local velocities = affine_field(a, C, cloud.positions)
          sim:write("velocity", velocities)
          sim:write("affine", repeated(C, sim.count))
          round_trip(sim)
          assert.array_near(velocities, sim:read "velocity", 1e-4)
          assert.array_near(repeated(C, sim.count), sim:read "affine", 3e-4)

          sim:p2g()
          C[2] = C[2] + 1
          sim.grid:write("velocity", affine_field(a, C, sim.grid:read("position"):totable()))
          sim:g2p { advect = false }
          assert.array_near(affine_field(a, C, cloud.positions), sim:read "velocity", 1e-4)
          assert.array_near(repeated(C, sim.count), sim:read "affine", 3e-4)
        end
      end)

      it("keeps mass, momentum and angular momentum, to the grid and back", function()
        for seed = 1, 3 do
          local sim <close> = scenes.tank(dimension, { kernel = kernel })
          scenes.cloud(sim, scenes.random(seed), 60)
          local before = sim:totals()
          sim:p2g()
          local on_grid = sim.grid:totals()
          sim:g2p { advect = false }
          for _, after in ipairs { on_grid, sim:totals() } do
            for _, name in ipairs { "mass", "momentum", "angular_momentum" } do
              assert.near(0, magnitude(after[name] - before[name]), 1e-5 * magnitude(before[name]))
            end
          end
          assert.is_true(on_grid.kinetic_energy < before.kinetic_energy + before.affine_energy)
        end
      end)
    end)
  end
end

describe("a dam break", function()
  for _, method in ipairs {
    { transfer = "pic" },
    { transfer = "flip" },
    { transfer = "asflip" },
    { kernel = "linear" },
    { kernel = "cubic" },
  } do
    it("flows, and gains no energy, with " .. (method.transfer or method.kernel), function()
      local sim <close> = scenes.tank(2, method)
      sim:add {
        shape = mpm.box { min = { 0, 0 }, max = { 0.3, 0.5 } },
        material = sim:material "water",
      }
      local start = sim:totals().potential_energy
      for _ = 1, 6 do
        sim:advance(0.1)
        local now = sim:totals()
        assert.is_true(now.kinetic_energy + now.potential_energy < 1.01 * start)
      end
      assert.is_true(sim:read("position"):max() > 0.4)
    end)
  end
end)

describe("a lone solid particle", function()
  it("does not vibrate ever more as it crosses the linear kernel's cells", function()
    for _, speed in ipairs { 3, 5, 9 } do
      local domain = { min = { 0, 0 }, max = { 4, 1 } }
      local sim <close> = scenes.tank(2, { domain = domain, gravity = { 0, 0 }, kernel = "linear" })
      local solid = sim:material { model = "elastic", youngs_modulus = 1e5, poisson_ratio = 0 }
      sim:add { positions = { { 0.34, 0.53 } }, velocity = { speed, 0 }, material = solid }
      sim:write("deformation", { { 1.01, 0, 0, 1 } })
      local start = sim:totals().elastic_energy
      sim:advance(3 / speed)
      assert.is_true(sim:totals().elastic_energy + sim:totals().affine_energy < start)
    end
  end)
end)

describe("the transfer", function()
  it("keeps its blend assignable, and 0.95 by default", function()
    local sim <close> = scenes.tank(2, { transfer = "asflip", separation = { min = 0.25 } })
    assert.same({ 0.95, 0.25, 1 }, { sim.flip, sim.separation.min, sim.separation.max })
    local dust, x = sim:material { model = "dust" }, { 0.5, 0.5 }
    sim:add { positions = { x, x }, velocities = { { 1, 0 }, { -1, 0 } }, material = dust }
    sim.flip = 0.25
    round_trip(sim)
    assert.array_near({ { 0.25, 0 }, { -0.25, 0 } }, sim:read "velocity", 1e-6)
  end)

  it("refuses settings that it does not use", function()
    refuses("and not with 'apic'", function() scenes.tank(2, { flip = 0.5 }) end)
    refuses("and not with 'pic'", function() scenes.tank(2, { transfer = "pic" }).flip = 0 end)
    refuses("from 0 to 1", function() scenes.tank(2, { transfer = "flip", flip = 2 }) end)
    refuses(
      "goes with the transfer 'asflip'",
      function() scenes.tank(2, { separation = { 0, 1 } }) end
    )
    refuses(
      "above its max",
      function() scenes.tank(2, { transfer = "asflip", separation = { 1, 0 } }) end
    )
  end)
end)
