local busy_scene = require "support.busy_scene"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

describe("a snapshot", function()
  it("gives the same future each time, whatever happened since", function()
    local sim <close> = busy_scene(2, {})
    local wind = sim:force { kind = "wind", velocity = { 1, 0 } }
    local water = sim:material "water"
    sim:step(45)
    local snapshot, time = sim:snapshot(), sim.time
    local function future()
      sim:step(30)
      sim:add { shape = scenes.cube(2, 0.5, 0.7), material = water, jitter = 0.5 }
      sim:step(30)
      return { sim:hash(), sim.time, sim.steps, sim:health(), sim:ledger() }
    end
    local expected = future()
    sim.gravity, wind.drag, water.viscosity = { 1, 1 }, 9, 5
    sim:add { positions = { { 0.1, 0.9 } }, masses = { 1 }, material = sim:material "rubber" }
    sim:step(5)
    sim:p2g()
    for _ = 1, 2 do
      sim:restore(snapshot)
      assert.same({ time, time, 1, 1e-3 }, { sim.time, snapshot.time, wind.drag, water.viscosity })
      assert.same(expected, future())
    end
  end)

  it("goes into a simulation that was built alike, and outlives its own", function()
    local first, second <close> =
      busy_scene(2, {}), busy_scene(2, { tuning = { sort_interval = 3 } })
    first:step(20)
    local snapshot = first:snapshot()
    first:step(20)
    local expected = first:hash()
    first:close()
    second:restore(snapshot)
    second:step(20)
    assert.equal(expected, second:hash())
  end)

  it("is refused by another kind of simulation, and once released", function()
    local sim <close> = scenes.puddle()
    local snapshot = sim:snapshot()
    refuses("another dx", function() scenes.puddle({ dx = 0.1 }):restore(snapshot) end)
    refuses("of the model 'fluid'", function() scenes.tank(2):restore(snapshot) end)
    refuses("a snapshot is needed", function() sim:restore(sim) end)
    snapshot:release()
    refuses("released", function() sim:restore(snapshot) end)
  end)
end)
