local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local at = scenes.at

-- Two drops, too far apart to touch.
local function drops(solver, dimension)
  local sim = scenes.tank(dimension, { solver = solver })
  local water = sim:material { "water", bulk_modulus = 1e5 }
  local function drop(low, speed)
    local shape = scenes.cube(dimension, low, low + 0.125)
    return sim:add { shape = shape, material = water, velocity = at(dimension, speed, 0, 0) }
  end
  return sim, drop(0.25, 1), drop(0.75, -0.5), drop
end

describe("body:remove()", function()
  for _, case in ipairs(scenes.SOLVERS) do
    local solver, dimension = table.unpack(case)
    local title = "takes only its particles, and is in the ledger, in %dD %s"
    it(title:format(dimension, solver), function()
      local sim <close>, first, second = drops(solver, dimension)
      sim:advance(0.01)
      local gone, moves = sim:totals { body = first }, sim:read("displacement"):totable()
      first:remove()
      assert.same({ second.count, first.count }, { sim.count, sim:health().removed })
      assert.same({ table.unpack(moves, first.count + 1) }, sim:read("displacement"):totable())
      assert.equal(first.count + 1, sim:read("id"):get(1))
      assert.is_nil(sim:inspect(1))
      sim:advance(0.01)
      local ledger, kept, tolerance = sim:ledger(), sim:totals(), 1e-4 * gone.mass
      assert.near(-gone.mass, ledger.script.mass, tolerance)
      assert.near(0, (ledger.script.momentum + gone.momentum):length(), tolerance)
      assert.near(0, math.abs(ledger.residual.mass) + ledger.residual.momentum:length(), tolerance)
      local velocity = at(dimension, -0.5, -9.81 * 0.02, 0)
      assert.near(0, (kept.momentum / kept.mass - velocity):length(), 1e-4)
      second:remove()
      sim:advance(0.01)
      assert.equal(0, sim.count)
      assert.near(0, sim:ledger().residual.mass, tolerance)
    end)
  end

  it("frees the body's space, and does nothing the second time", function()
    local sim <close>, first, _, drop = drops("mpm", 2)
    first:remove()
    local hash = sim:hash()
    first:remove()
    assert.equal(hash, sim:hash())
    assert.equal(0, sim:totals({ body = first }).count)
    assert.equal(first.count, drop(0.25, 0).count)
  end)

  it("is undone by an older snapshot, and kept by a newer checkpoint", function()
    local folder <close> = shell.folder()
    local sim <close>, first, second = drops("mpm", 2)
    sim:step(3)
    local before = sim:snapshot()
    first:remove()
    sim:save(folder / "a.mpm")
    sim:step(3)
    local hash, ledger = sim:hash(), sim:ledger()
    sim:restore(before)
    assert.equal(first.count + second.count, sim.count)
    first:remove()
    sim:step(3)
    assert.same({ hash, ledger }, { sim:hash(), sim:ledger() })
    local other <close> = drops("mpm", 2)
    other:restore(folder / "a.mpm")
    other:step(3)
    assert.same({ hash, ledger }, { other:hash(), other:ledger() })
  end)

  it("spares a later body that has the id of one that a snapshot has undone", function()
    local sim <close>, _, _, drop = drops("mpm", 2)
    local start = sim:snapshot()
    local undone = drop(0.5, 0)
    sim:restore(start)
    local later = drop(0.5, 0)
    refuses("undone by sim:restore", function() undone:remove() end)
    assert.equal(later.count, sim:totals({ body = later }).count)
  end)
end)
