local mpm = require "mpmrt"
local scenes = require "support.scenes"

describe("fields", function()
  it("give the stress of a small strain, by Hooke's law in plane strain", function()
    for _, model in ipairs { "elastic", "neo_hookean" } do
      local sim <close> = scenes.tank(2)
      local solid = sim:material { model = model, youngs_modulus = 2.5e9, poisson_ratio = 0.25 }
      sim:add { positions = { { 0.5, 0.5 } }, material = solid }
      local strain, lame = 2 ^ -16, 1e9 -- both of Lame's constants
      sim:write("deformation", { { 1 + strain, strain, 0, 1 } })
      local unit = lame * strain
      local expected = { { 3 * unit, unit, 0, unit, unit, 0, 0, 0, unit } }
      assert.near(0, scenes.difference(expected, sim:read("stress"):totable()), 1e-3 * unit)
      assert.near(-5 / 3 * unit, sim:read("pressure"):get(1), 1e-3 * unit)
      assert.near(1, sim:totals().elastic_energy / (2 * unit * strain * sim.dx ^ 2 / 4), 0.01)
    end
  end)

  it("give a liquid's pressure and density from its volume", function()
    local sim <close> = scenes.tank(3)
    sim:add {
      positions = { { 0.5, 0.5, 0.5 } },
      material = sim:material { "water", bulk_modulus = 7e5 },
    }
    sim:write("volume_ratio", { 0.9 })
    assert.near(1e5 * (0.9 ^ -7 - 1), sim:read("pressure"):get(1), 1)
    assert.near(1000 / 0.9, sim:read("density"):get(1), 1e-3)
  end)

  it("keep positions finer than a float, far from the origin", function()
    local sim <close> = mpm.simulation { domain = { min = { 5e6, 0 }, max = { 5e6 + 64, 64 } } }
    sim:add { positions = { { 5e6 + 60.123456, 1 } }, material = sim:material "water" }
    assert.near(5e6 + 60.123456, (sim:read("position"):get(1)), 1e-8)
  end)

  it("let a particle change its material", function()
    local sim <close> = scenes.puddle()
    local jelly, ids = sim:material "jelly", sim:read "material"
    ids:set(3, jelly.id)
    sim:write("material", ids)
    sim:step(2)
    assert.near(1050 * sim.dx ^ 2 / 4, sim:totals({ material = jelly }).mass, 1e-6)
  end)

  it("are empty without particles, while time still passes", function()
    local sim <close> = scenes.tank(3)
    sim:advance(0.1)
    assert.same({ 0, 0, 0.1 }, { #sim:read "position", sim:totals().mass, sim.time })
  end)
end)

describe("totals", function()
  it("follow their definitions", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, -10 } })
    sim:add {
      positions = { { 0.25, 0.5 }, { 0.75, 0.25 } },
      velocities = { { 1, 0 }, { 0, 2 } },
      masses = { 3, 1 },
      affines = { { 0, -8, 8, 0 }, { 0, 0, 0, 0 } },
      material = sim:material { model = "dust" },
    }
    local totals, moment = sim:totals(), sim.dx ^ 2 / 4
    assert.same({ 4, 3.5, 17.5 }, { totals.mass, totals.kinetic_energy, totals.potential_energy })
    assert.same({ 3, 2 }, totals.momentum)
    assert.same({ 0.375, 0.4375 }, totals.center_of_mass)
    assert.equal(-1.5 + 1.5 + 3 * moment * 16, totals.angular_momentum)
    assert.equal(3 * moment * 64, totals.affine_energy)
    assert.equal(1, sim:totals({ shape = mpm.box { min = { 0.5, 0 }, max = { 1, 1 } } }).mass)
  end)
end)

describe("accounts", function()
  it("memory adds up, and follows the material rather than the domain", function()
    local function memory(side)
      local sim <close> =
        scenes.tank(3, { domain = { min = { 0, 0, 0 }, max = { side, side, side } } })
      sim:add { shape = scenes.cube(3, 0.25, 0.5), material = sim:material "water" }
      sim:step()
      return sim:memory()
    end
    local small, sum = memory(1), 0
    for name, bytes in pairs(small) do
      sum = sum + ((name == "total" or name == "peak") and 0 or bytes)
    end
    assert.equal(small.total, sum)
    assert.is_true(small.peak >= small.total)
    assert.equal(small.peak, memory(100).peak)
  end)

  it("the profile has a time for each pass", function()
    local sim <close> = scenes.puddle()
    sim:step(40)
    for _, pass in ipairs { "particles", "grid", "sort" } do
      assert.is_true(sim:profile()[pass] > 0)
    end
  end)
end)
