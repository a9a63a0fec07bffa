local mpm = require "mpmrt"
local scenes = require "support.scenes"
local shell = require "support.shell"

describe("sim:add with a shape", function()
  it("puts particles at 1/4 and 3/4 of each cell, from the domain's corner", function()
    local sim <close> = mpm.simulation { domain = { min = { -1, 10 }, max = { 3, 12 } }, dx = 1 }
    local body = sim:add {
      shape = mpm.box { min = { 0, 10 }, max = { 1, 11 } },
      material = sim:material "water",
    }
    assert.same({ 1, 4 }, { body.id, body.count })
    assert.same(
      { { 0.25, 10.25 }, { 0.25, 10.75 }, { 0.75, 10.25 }, { 0.75, 10.75 } },
      sim:read("position"):totable()
    )
    assert.equal(1000, sim:totals().mass)
  end)

  it("gives each shape its volume", function()
    local cases = {
      { mpm.sphere { center = { 0.5, 0.5 }, radius = 0.4 }, math.pi * 0.16 },
      { mpm.sphere { center = { 0.5, 0.5, 0.5 }, radius = 0.4 }, 4 / 3 * math.pi * 0.064 },
      {
        mpm.cylinder { from = { 0.3, 0.3, 0.5 }, to = { 0.6, 0.7, 0.5 }, radius = 0.2 },
        math.pi * 0.04 * 0.5,
      },
      { mpm.box { min = { -5, -5, 0.5 }, max = { 0.25, 5, 5 } }, 0.125 },
    }
    for _, case in ipairs(cases) do
      local sim <close> = scenes.tank(#case[1]:bounds().min, { dx = 1 / 24 })
      sim:add { shape = case[1], material = sim:material "water" }
      assert.near(1, sim:totals().mass / 1000 / case[2], 0.015)
    end
  end)

  it("keeps the mass whatever per_cell is, and scales it by depth", function()
    local sim <close> = scenes.tank(2)
    local water = sim:material "water"
    local dense = sim:add { shape = scenes.cube(2, 0, 0.25), material = water, per_cell = 9 }
    local thin = sim:add { shape = scenes.cube(2, 0.5, 0.75), material = water, depth = 0.1 }
    assert.equal(16 * 9, dense.count)
    assert.near(62.5, sim:totals({ body = dense }).mass, 1e-4)
    assert.near(6.25, sim:totals({ body = thin }).mass, 1e-5)
  end)

  it("jitters within the spacing, by the seed", function()
    local function positions(jitter, seed)
      local sim <close> = scenes.tank(2)
      sim:add {
        shape = scenes.cube(2, 0, 0.5),
        material = sim:material "oil",
        jitter = jitter,
        seed = seed,
      }
      return sim:read("position"):totable()
    end
    local reach = 0.5 * (1 / 32) / 2
    assert.near(reach, scenes.difference(positions(0), positions(0.5)), 0.02 * reach)
    assert.same(positions(0.5, 7), positions(0.5, 7))
    assert.are_not.same(positions(0.5, 7), positions(0.5, 8))
  end)

  it("skips what is filled already, and warns at the script's line", function()
    local status, output, messages = shell.code [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.125 }
      local water = sim:material "water"
      sim:add { shape = mpm.box { min = { 0, 0 }, max = { 0.5, 0.5 } }, material = water }
      local overlapping = mpm.box { min = { 0.25, 0 }, max = { 1, 0.5 } }
      print(sim:add { shape = overlapping, material = water }.count)]]
    assert.same({ 0, "64\n" }, { status, output })
    assert.matches(":5: warning: 32 of the shape's 96 particles are skipped", messages)
  end)

  it("places every particle of a large body", function()
    local sim <close> = scenes.tank(3)
    sim:add { shape = scenes.cube(3, 0, 1), material = sim:material "water" }
    assert.same({ 0.5, 0.5, 0.5 }, { sim:read("position"):mean() })
  end)

  it("takes a velocity as a function of position", function()
    local sim <close> = scenes.tank(2)
    local function swap(at) return { at.y, at.x } end
    sim:add { shape = scenes.cube(2, 0, 0.25), material = sim:material "oil", velocity = swap }
    local x, y = sim:read("position"):get(5)
    assert.same({ y, x }, { sim:read("velocity"):get(5) })
  end)
end)

describe("sim:add with lists", function()
  it("keeps each particle's values, in order, through sorts", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local dust = sim:material { model = "dust", density = 500 }
    sim:add {
      positions = { { 0.9, 0.9 }, { 0.1, 0.5 } },
      velocities = mpm.array("vec2", { { 0.25, 0 }, { 0, -0.5 } }),
      masses = { 2, 3 },
      affines = { { 1, 2, 3, 4 }, { 0, 0, 0, 0 } },
      material = dust,
    }
    assert.same({ 1, 2, 3, 4 }, { sim:read("affine"):get(1) })
    sim:step(3)
    assert.same({ 2, 3 }, sim:read("mass"):totable())
    assert.near(
      0,
      scenes.difference({ { 0.25, 0 }, { 0, -0.5 } }, sim:read("velocity"):totable()),
      1e-5
    )
  end)

  it("stores a mass per particle only where one is given", function()
    local function bytes(masses)
      local sim <close> = scenes.tank(3)
      sim:add {
        positions = { { 0.5, 0.5, 0.5 } },
        masses = masses,
        material = sim:material "water",
      }
      return sim:memory().particles
    end
    assert.is_true(bytes { 1 } > bytes())
  end)

  it("adds a solid to a liquid that is running", function()
    local sim <close> = scenes.puddle()
    sim:step(10)
    local before = sim:read("velocity"):totable()
    sim:add { positions = { { 0.1, 0.9 } }, material = sim:material "jelly" }
    assert.same(before, table.move(sim:read("velocity"):totable(), 1, 64, 1, {}))
    sim:step(10)
    assert.same({ 2, 2 }, { sim:read("material"):get(65), sim:read("body"):get(65) })
  end)
end)
