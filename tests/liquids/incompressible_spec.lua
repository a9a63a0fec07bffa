local mpm = require "mpmrt"
require "mpmrt.spec"
local scenes = require "support.scenes"

local DX, at = 1 / 16, scenes.at

local function tank(dimension, settings)
  settings.solver = "incompressible"
  return scenes.tank(dimension, settings)
end

local function dam(settings)
  local sim = tank(2, settings)
  sim:add { shape = scenes.cube(2, 0, 0.5), material = sim:material "water", jitter = 0.5 }
  return sim
end

-- The greatest divergence of the cells that have all their faces, from the grid's own rows.
local function divergence(sim)
  local positions, axes = sim.grid:read "position", sim.grid:read "axis"
  local velocities, faces, worst = sim.grid:read "velocity", { {}, {} }, 0
  for i = 1, #positions do
    local x, y = positions:get(i)
    local axis = axes:get(i)
    faces[axis][math.floor(x / DX + 0.25) * 100 + math.floor(y / DX + 0.25)] =
      select(axis, velocities:get(i))
  end
  for x = 5, 10 do
    for y = 5, 10 do
      local cell = 100 * x + y
      local flux = faces[1][cell + 100] - faces[1][cell] + faces[2][cell + 1] - faces[2][cell]
      worst = math.max(worst, math.abs(flux) / DX)
    end
  end
  return worst
end

-- A spline's weight at `x` cells from its centre.
local function spline(kernel, x)
  local function part(reach, power) return math.max(reach - math.abs(x), 0) ^ power end
  return kernel == "linear" and part(1, 1)
    or kernel == "quadratic" and (part(1.5, 2) - 3 * part(0.5, 2)) / 2
    or (part(2, 3) - 4 * part(1, 3)) / 6
end

describe("the transfer to the staggered grid", function()
  for _, case in ipairs { { 2, "linear" }, { 2, "cubic" }, { 3, "quadratic" } } do
    local dimension, kernel = table.unpack(case)
    it(("gives each face its %s sums in %dD"):format(kernel, dimension), function()
      -- The particles lie along the last axis, which takes several work groups and wraps around.
      local LENGTH, last = 4, dimension == 2 and "y" or "z"
      local function place(across, along)
        return mpm.vector(at(dimension, across, dimension == 2 and along or across, along))
      end
      local sim <close> = tank(dimension, {
        kernel = kernel,
        domain = { min = at(dimension, 0), max = place(1, LENGTH) },
        walls = { [last .. "min"] = "periodic", [last .. "max"] = "periodic" },
      })
      local random, points = scenes.random(3), {}
      for i = 1, 90 do
        local jitter = scenes.random_list(random, dimension, 0.02)
        points[i] = place(0.5, (i - 0.5) / 90 * LENGTH) + jitter
      end
      local function velocity_at(x) return place(math.sin(x[dimension]), x.x) end
      sim:add { positions = points, material = sim:material "water", velocity = velocity_at }
      sim:p2g()
      local unit, total = sim:totals().mass / #points, 0
      local masses, axes = sim.grid:read "mass", sim.grid:read "axis"
      local velocities = sim.grid:read("velocity"):totable()
      for row, face in ipairs(sim.grid:read("position"):totable()) do
        local axis, mass, momentum = axes:get(row), 0, 0
        for _, point in ipairs(points) do
          local weight = unit
          for k = 1, dimension do
            local offset = (point[k] - face[k] + LENGTH / 2) % LENGTH - LENGTH / 2
            weight = weight * spline(kernel, offset / DX)
          end
          mass, momentum = mass + weight, momentum + weight * velocity_at(point)[axis]
        end
        assert.near(mass, masses:get(row), 1e-5 * unit)
        assert.near(momentum, masses:get(row) * velocities[row][axis], 1e-5 * unit)
        total = total + masses:get(row)
      end
      assert.near(dimension * #points, total / unit, 1e-3)
    end)
  end
end)

describe("the pressure solve", function()
  for dimension, sides in pairs { [2] = { 32, 64, 128, 256 }, [3] = { 32 } } do
    it(("cuts divergence by 1e4 in 20 iterations in %dD"):format(dimension), function()
      for _, side in ipairs(sides) do
        local sim <close> = tank(dimension, { dx = 1 / side })
        local ball = mpm.sphere { center = at(dimension, 0.4, 0.3), radius = 0.17 }
        sim:collider { shape = ball }
        sim:add {
          shape = mpm.box { min = at(dimension, 0), max = at(dimension, 1, 0.8) } - ball,
          material = sim:material "water",
          per_cell = 1,
          velocity = function(x) return at(dimension, math.sin(9 * x.y + 5 * x.x), x.x * x.y) end,
        }
        sim:step()
        local found = sim:diagnostics()
        assert.is_true(found.divergence_before > 1)
        assert.near(0, found.divergence_error, 1e-4 * found.divergence_before)
        assert.is_true(found.iterations <= 20)
      end
    end)
  end

  it("finds a collider's hollow corner as full as the rest, off the grid's planes", function()
    local sim <close> = tank(2, {})
    local low, high = at(2, 2.65 * DX, 2.4 * DX), at(2, 12.65 * DX, 8.4 * DX)
    sim:collider { shape = scenes.cube(2, -1, 2) - mpm.box { min = low, max = { high[1], 3 } } }
    local positions = {}
    for n = 0, 20 * 12 - 1 do
      positions[n + 1] = { low[1] + (n % 20 + 0.5) * DX / 2, low[2] + (n // 20 + 0.5) * DX / 2 }
    end
    sim:add { positions = positions, material = sim:material "water" }
    sim:step()
    assert.near(0, sim:diagnostics().max_density_error, 0.05)
  end)

  it("leaves no divergence in the grid that a script reads", function()
    local sim <close> = tank(2, {})
    sim:add {
      shape = scenes.cube(2, 0.25, 0.75),
      material = sim:material "water",
      velocity = function(x) return { 2 * x.x, x.y } end,
    }
    sim:p2g()
    assert.near(3, divergence(sim), 0.05)
    sim:update_grid()
    assert.near(0, divergence(sim), 1e-3)
  end)

  it("gives layers of unlike densities their hydrostatic pressure", function()
    local sim <close> = tank(2, {})
    for i, density in ipairs { 13500, 1000 } do
      local layer = mpm.box { min = { 0, 0.375 * (i - 1) }, max = { 1, 0.375 * i } }
      sim:add { shape = layer, material = sim:material { model = "fluid", density = density } }
    end
    sim:step(5)
    local positions, pressures = sim:read "position", sim:read "pressure"
    for i = 1, #positions, 7 do
      local _, y = positions:get(i)
      if math.abs(y % 0.375 - 0.1875) < 0.07 then
        local expected = 9.81 * (1000 * math.min(0.75 - y, 0.375) + 13500 * math.max(0.375 - y, 0))
        assert.near(expected, pressures:get(i), 0.02 * expected)
      end
    end
    assert.near(0, sim:read("velocity"):max(), 1e-3)
  end)

  it("does not stir a sealed liquid at rest to even out its volume", function()
    local sim <close> = mpm.simulation {
      solver = "incompressible",
      domain = { min = { 0, 0 }, max = { 1, 0.125 } },
      dx = 1 / 32,
      gravity = { 0, 0 },
    }
    sim:add { shape = mpm.box { min = { 0, 0 }, max = { 1, 1 } }, material = sim:material "water" }
    local before = sim:read("position"):totable()
    sim:step(20)
    assert.array_near(before, sim:read "position", 0.02 / 32)
    assert.equal(0, sim:health().unconverged)
  end)

  it("holds a sealed tank that is full", function()
    local sim <close> = tank(2, {})
    sim:add { shape = scenes.cube(2, 0, 1), material = sim:material "water" }
    sim:step(10)
    assert.near(0, sim:read("velocity"):max(), 1e-3)
    assert.equal(0, sim:health().unconverged)
  end)
end)

describe("the staggered grid", function()
  it("has a lattice for each component, and no row for an empty face", function()
    local sim <close> = tank(2, {})
    local material = sim:material { model = "dust" }
    sim:add { positions = { { 8.2 * DX, 8.4 * DX } }, masses = { 2 }, material = material }
    sim:p2g()
    local positions, axes, masses = sim.grid:read "position", sim.grid:read "axis", { 0, 0 }
    assert.equal(18, #positions)
    for i, position in ipairs(positions:totable()) do
      local axis = axes:get(i)
      assert.near(0, position[axis] / DX % 1, 1e-9)
      assert.near(0.5, position[3 - axis] / DX % 1, 1e-9)
      masses[axis] = masses[axis] + sim.grid:read("mass"):get(i)
    end
    assert.vector_near({ 2, 2 }, masses, 1e-5)
  end)

  it("lets a drop fall freely with each transfer: an empty face does not hold it back", function()
    for _, transfer in ipairs { "pic", "apic", "flip", "aflip", "asflip" } do
      local sim <close> = tank(2, { transfer = transfer })
      local drop = mpm.sphere { center = { 0.3, 0.7 }, radius = 0.1 }
      sim:add { shape = drop, material = sim:material "water", velocity = { 1, 0 } }
      sim:advance(0.1)
      local velocities = sim:read "velocity"
      assert.vector_near({ 1, -0.981 }, { velocities:min() }, 1e-4)
      assert.vector_near({ 1, -0.981 }, { velocities:max() }, 1e-4)
    end
  end)

  it("keeps a^2 of a counterflow's energy at a blend of a", function()
    for _, blend in ipairs { 0, 0.5, 1 } do
      local sim <close> = tank(2, { transfer = "flip", flip = blend })
      sim:add {
        positions = { { 0.5, 0.5 }, { 0.5, 0.5 } },
        velocities = { { 1, 0 }, { -1, 0 } },
        material = sim:material { model = "dust" },
      }
      local before = sim:totals().kinetic_energy
      sim:p2g()
      sim:g2p { advect = false }
      assert.near(blend ^ 2, sim:totals().kinetic_energy / before, 1e-5)
    end
  end)

  it("gives the bits of a substep in stages", function()
    local whole <close>, staged = dam {}, dam {}
    whole:step(4)
    for _ = 1, 4 do
      staged:p2g()
      staged:update_grid()
      staged:g2p()
    end
    assert.same({ whole:hash(), whole.time }, { staged:hash(), staged.time })
    staged:close()
  end)

  it("takes velocities that a script writes to it", function()
    local sim <close> = dam {}
    sim:p2g()
    local rows = {}
    for i = 1, #sim.grid:read "mass" do
      rows[i] = { 0.3, -0.2 }
    end
    sim.grid:write("velocity", rows)
    sim:g2p { advect = false }
    assert.vector_near({ 0.3, -0.2 }, { sim:read("velocity"):mean() }, 1e-5)
  end)
end)
