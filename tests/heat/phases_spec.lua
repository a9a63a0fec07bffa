local mpm = require "mpmrt"
local refuses = require "support.refuses"
local shell = require "support.shell"
local slab = require "support.slab"

local MELTS = { conductivity = 1e4, melting_point = 300, latent_heat = 1e5 }

describe("a change of phase", function()
  it("waits at its temperature for the latent heat, each way", function()
    local sim <close> = slab.sim()
    local solid = slab.add(sim, 0, 1, 290, MELTS)
    local heater = sim:heater { shape = slab.part(-1, 2), power = 1000 * sim:totals().mass }
    local function after(seconds)
      sim:advance_heat(seconds)
      return { math.floor(sim:read("temperature"):mean() + 0.5), slab.share_of(sim, solid) }
    end
    assert.same({ 300, 1 }, after(109))
    assert.same({ 305, 0 }, after(6))
    heater.power = -heater.power
    assert.same({ 300, 0 }, after(104))
    assert.same({ 290, 1 }, after(11))
  end)

  it("moves a front as Stefan found", function()
    local sim <close> = slab.sim { wall_temperature = { xmin = 400 } }
    local solid = slab.add(sim, 0, 1, 300, MELTS)
    sim:advance_heat((0.6 / (2 * 0.620063)) ^ 2 / 0.01)
    assert.near(0.6, 1 - slab.share_of(sim, solid), 0.03)
  end)

  it("keeps mass, momentum and heat along a script's own transitions", function()
    local sim <close> = slab.sim()
    local first = slab.material(sim, { name = "first", density = 900, heat_capacity = 2000 })
    slab.material(sim, { name = "second", density = 1000, heat_capacity = 4000 })
    local third = slab.material(sim, { density = 100, heat_capacity = 500 })
    sim:transition { from = first, to = "second", above = 300, latent_heat = 1e5 }
    sim:transition { from = "second", to = third, above = 350, latent_heat = 2e5 }
    sim:add { shape = slab.part(0, 1), material = first, temperature = 280, velocity = { 1, 2 } }
    local before = sim:totals()
    local needed = 2000 * 20 + 1e5 + 4000 * 50 + 2e5 + 500 * 10
    sim:heater { shape = slab.part(-1, 2), power = before.mass * needed }
    sim:advance_heat(1)
    local after = sim:totals { material = third }
    assert.same({ before.mass, before.momentum }, { after.mass, after.momentum })
    assert.near(before.mass * needed, after.heat - before.heat, 1e-6 * after.heat)
    assert.near(360, sim:read("temperature"):mean(), 1e-2)
    assert.near(100, sim:read("density"):mean(), 1e-3)
  end)

  it("comes at once to what is added, written or emitted beyond it", function()
    local sim <close> = slab.sim()
    local solid = slab.add(sim, 0, 0.5, function(at) return at.x < 0.125 and 310 or 290 end, MELTS)
    assert.equal(0.75, slab.share_of(sim, solid))
    local temperatures = sim:read "temperature"
    for i = 1, #temperatures do
      temperatures:set(i, 600 - temperatures:get(i))
    end
    sim:write("temperature", temperatures)
    assert.equal(0.25, slab.share_of(sim, solid))
    local nozzle = mpm.sphere { center = { 0.8, 0.06 }, radius = 0.03 }
    local jet =
      sim:emitter { shape = nozzle, material = solid, velocity = { 1, 0 }, temperature = 350 }
    sim:advance(0.05)
    local emitted = sim:totals { body = jet }
    assert.near(350 * 1000 + 1e5, emitted.heat / emitted.mass, 1)
    assert.equal(0, sim:totals({ body = jet, material = solid }).count)
  end)

  it("takes ice to the script's own water, whichever is made first", function()
    for _, order in ipairs { { "ice", "water" }, { "water", "ice" } } do
      local sim <close> = slab.sim()
      local made = {}
      for _, name in ipairs(order) do
        made[name] = sim:material { name, color = { 1, 0, 0 } }
      end
      sim:add { positions = { { 0.5, 0.05 } }, material = made.ice, temperature = 280 }
      assert.equal(made.water.id, sim:read("material"):get(1))
      assert.same({ "water", 1 }, { made.ice.melts_into, made.water.color[1] })
      assert.equal(3, sim:material("oil").id)
    end
  end)

  it("follows a melting point that is assigned later, and boils the melt", function()
    local sim <close> = slab.sim()
    local solid = slab.add(sim, 0, 1)
    solid.melting_point, solid.latent_heat = 400, 1e5
    solid.boiling_point = 500
    solid.boiling_heat = 3e5
    local before = sim:totals()
    sim:heater { shape = slab.part(-1, 2), temperature = 600 }
    sim:advance_heat(1)
    assert.near(1000 * (600 - 293.15) + 4e5, (sim:totals().heat - before.heat) / before.mass, 1)
    assert.near(125, sim:read("density"):mean(), 1e-3)
  end)
end)

describe("bad heat", function()
  local sim = slab.sim()
  local a, b = slab.material(sim, { name = "a" }), slab.material(sim, { name = "b" })
  teardown(function() sim:close() end)

  it("is refused below 0 K, with the reason", function()
    local shape, hint = slab.part(0, 1), "temperatures are in kelvin"
    refuses(
      "-10 C is 263.15 K",
      function() sim:add { shape = shape, material = a, temperature = -10 } end
    )
    refuses(hint, function()
      sim:add { shape = shape, material = a, temperature = function() return -1 end }
    end)
    refuses(hint, function() sim:heater { shape = shape, temperature = -300 } end)
    refuses(hint, function() sim:collider { shape = shape, temperature = -5 } end)
    refuses(hint, function() sim:material { "ice", melting_point = 0 } end)
    refuses(hint, function() sim.wall_temperature = -20 end)
    refuses(hint, function() sim:transition { from = a, to = b, below = -4 } end)
    assert.equal(0, sim.count)
  end)

  it("is refused where it would do nothing", function()
    refuses("either a temperature", function() sim:heater { shape = slab.part(0, 1) } end)
    refuses(
      "no wall there",
      function() slab.sim { walls = "open", wall_temperature = { xmin = 1 } } end
    )
    refuses("without ignition_temperature", function() a.heat_of_combustion = 1e6 end)
    refuses("with a melting_point", function() slab.material(sim, { melts_into = b }) end)
    refuses("far lighter steam", function() slab.sim({ solver = "sph" }):material "steam" end)
    refuses("at least 0 s", function() sim:advance_heat(-1) end)
    refuses(
      "needs the solver 'mpm'",
      function() slab.sim({ solver = "sph" }):material { "water", melting_point = 273 } end
    )
  end)

  it("is refused as a transition to nothing known, or as a cycle, and leaves no trace", function()
    refuses(
      "did you mean 'steam'",
      function() sim:transition { from = a, to = "stem", above = 1 } end
    )
    refuses("did you mean 'water'", function() sim:material { "ice", melts_into = "watr" } end)
    refuses("flip for ever: a to a", function() sim:transition { from = a, to = a, above = 1 } end)
    sim:transition { from = a, to = b, above = 300 }
    refuses("flip for ever", function() sim:transition { from = b, to = a, below = 310 } end)
    refuses("flip for ever", function() sim:transition { from = b, to = a, above = 400 } end)
    sim:transition { from = b, to = a, below = 300 }
    assert.equal(3, slab.material(sim).id)
  end)

  it("is warned of, if two latent heats disagree", function()
    local _, _, messages = shell.code [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } }
      sim:transition { from = "oil", to = "honey", above = 300, latent_heat = 1e5 }
      sim:transition { from = "honey", to = "oil", below = 300, latent_heat = 2e5 }
    ]]
    assert.matches("honey to oil is 100000 J/kg and not 200000", messages, 1, true)
  end)

  it("is an error once a heater has taken more than there was", function()
    local cooled <close> = slab.sim()
    slab.add(cooled, 0, 1)
    cooled:heater { shape = slab.part(0, 1), power = -1e9 }
    refuses("has left the range", function()
      cooled:advance_heat(1)
      cooled:advance_heat(1)
    end)
  end)
end)
