require "mpmrt.spec"
local busy_scene = require "support.busy_scene"
local mpm = require "mpmrt"
local scenes = require "support.scenes"

describe("the ledger", function()
  local function exchanged(ledger)
    local sum = 0
    for source, gained in pairs(ledger) do
      sum = sum + (source == "residual" and 0 or gained.momentum:length())
    end
    return sum
  end

  for _, case in ipairs { { 2, "apic" }, { 3, "apic" }, { 2, "flip" } } do
    it(
      ("accounts for walls, forces and the script, in %dD with %s"):format(table.unpack(case)),
      function()
        local sim <close> = busy_scene(case[1], { transfer = case[2] })
        local start = sim:totals()
        sim:step(100)
        sim:kernel "void update(inout Particle p) { p.velocity.x -= 0.5; }"
        local ball = sim:material "jelly"
        local added =
          sim:add { positions = { scenes.at(case[1], 0.5) }, masses = { 2 }, material = ball }
        sim:p2g()
        sim.grid:kernel "void update(inout Node n) { n.velocity.y += 0.1; }"
        sim:g2p()
        sim:step(200)
        local ledger, now = sim:ledger(), sim:totals()
        assert.near(0, ledger.residual.momentum:length(), 1e-5 * exchanged(ledger))
        assert.near(0, ledger.residual.mass, 1e-6 * start.mass)
        assert.near(2 * added.count, ledger.script.mass, 1e-6 * start.mass)
        assert.near(now.mass - start.mass - 2, ledger.walls.mass, 1e-6 * start.mass)
        for _, source in ipairs { "gravity", "forces", "walls", "damping", "script" } do
          assert.is_true(ledger[source].momentum:length() > 1e-3 * exchanged(ledger), source)
        end
      end
    )
  end

  it("gives each source the impulse that it should have", function()
    local sim <close> = scenes.tank(2, { damping = 2 })
    sim:add { shape = scenes.cube(2, 0.4, 0.6), material = sim:material "jelly" }
    sim:force { kind = "uniform", acceleration = { 3, 0 } }
    assert.vector_near({ 0, 0 }, sim:ledger().gravity.momentum, 0)
    sim:advance(0.1)
    local ledger, mass = sim:ledger(), sim:totals().mass
    assert.vector_near({ 0, -0.981 * mass }, ledger.gravity.momentum, 1e-6 * mass)
    assert.vector_near({ 0.3 * mass, 0 }, ledger.forces.momentum, 1e-5 * mass)
    assert.vector_near({ 0, 0 }, ledger.walls.momentum, 0)
    local lost = (1 - math.exp(-0.2)) / 2 - 0.1
    assert.vector_near(mpm.vector { 3, -9.81 } * mass * lost, ledger.damping.momentum, 1e-3 * mass)
  end)
end)
