require "mpmrt.spec"
local busy_scene = require "support.busy_scene"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local function in_stages(sim)
  sim:p2g()
  sim:update_grid()
  sim:g2p()
end

describe("the three stages", function()
  for _, case in ipairs {
    { 2, "apic", "quadratic" },
    { 3, "apic", "quadratic" },
    { 2, "asflip", "cubic" },
    { 2, "pic", "linear" },
    { 3, "flip", "quadratic" },
  } do
    local dimension, transfer, kernel = table.unpack(case)
    it(
      ("give the bits of a step, in %dD with %s and the %s kernel"):format(table.unpack(case)),
      function()
        local whole <close> = busy_scene(dimension, { transfer = transfer, kernel = kernel })
        local staged <close> = busy_scene(dimension, { transfer = transfer, kernel = kernel })
        whole:step(70)
        for _ = 1, 70 do
          in_stages(staged)
        end
        assert.same({ whole:hash(), whole.time }, { staged:hash(), staged.time })
        assert.same(whole:health(), staged:health())
        assert.is_true(whole:health().removed > 0)
        for source, gained in pairs(whole:ledger()) do
          assert.vector_near(gained.momentum, staged:ledger()[source].momentum, 1e-9)
        end
      end
    )
  end

  it("are not disturbed by reading, by writing back, or by a grid that is dropped", function()
    local whole <close> = busy_scene(2, {})
    local staged <close> = busy_scene(2, {})
    whole:step(8)
    for _ = 1, 4 do
      staged:p2g()
      staged:step()
      for _, stage in ipairs { staged.p2g, staged.update_grid } do
        stage(staged)
        staged.grid:write("velocity", staged.grid:buffer "velocity")
        staged.grid:write("mass", staged.grid:read "mass")
        assert.equal(#staged:read "pressure", #staged:read "acceleration")
        assert.is_true(staged:totals().mass > 0 and staged:ledger().walls.mass <= 0)
      end
      staged:g2p()
    end
    assert.equal(whole:hash(), staged:hash())
  end)

  it("show the nodes in order, with gravity only after update_grid", function()
    local sim <close> = scenes.tank(2, { dt = 0.001, kernel = "linear" })
    local dust = sim:material { model = "dust" }
    sim:add {
      positions = { { 8.25 / 16, 4.5 / 16 } },
      masses = { 8 },
      velocity = { 1, 0 },
      material = dust,
    }
    sim:p2g()
    assert.same(
      { { 0.5, 0.25 }, { 0.5, 0.3125 }, { 0.5625, 0.25 }, { 0.5625, 0.3125 } },
      sim.grid:read("position"):totable()
    )
    assert.array_near({ 3, 3, 1, 1 }, sim.grid:read "mass", 1e-6)
    assert.vector_near({ 8, 0 }, sim.grid:totals().momentum, 1e-6)
    sim:update_grid()
    assert.vector_near({ 1, -0.00981 }, { sim.grid:read("velocity"):get(4) }, 1e-6)
    sim:g2p { advect = false }
    assert.same({ 0, 0, 8.25 / 16 }, { sim.time, sim.steps, (sim:read("position"):get(1)) })
    assert.array_near({ { 1, -0.00981 } }, sim:read "velocity", 1e-6)
  end)

  it("give FLIP what the script adds to the grid", function()
    local sim <close> = scenes.tank(2, { transfer = "flip", flip = 1 })
    local x, dust = { 0.4, 0.6 }, sim:material { model = "dust" }
    sim:add { positions = { x, x }, velocities = { { 1, 0 }, { -1, 0 } }, material = dust }
    sim:p2g()
    sim.grid:kernel "void update(inout Node n) { n.velocity.y += 2.0; }"
    sim:g2p { advect = false }
    assert.array_near({ { 1, 2 }, { -1, 2 } }, sim:read "velocity", 1e-6)
  end)

  it("work with no particles", function()
    local sim <close> = scenes.tank(2)
    sim:p2g()
    assert.same({ 0, 0 }, { #sim.grid:read "mass", sim.grid:totals().mass })
    sim:update_grid()
    sim:g2p()
    assert.equal(1, sim.steps)
  end)

  it("refuse a wrong order, and what the grid cannot take", function()
    local sim <close> = scenes.puddle()
    local before = sim:hash()
    refuses("there is no grid", function() sim:g2p() end)
    refuses("there is no grid", function() sim.grid:read "mass" end)
    sim:p2g()
    sim:update_grid()
    refuses("updated already", function() sim:update_grid() end)
    refuses("did you mean 'velocity'?", function() sim.grid:read "velocty" end)
    refuses("has 1 rows, and needs", function() sim.grid:write("velocity", { { 0, 0 } }) end)
    local zeros = mpm.array("float", sim.grid:totals().count)
    refuses("only a node's velocity", function() sim.grid:write("mass", zeros) end)
    refuses("did you mean 'advect'?", function() sim:g2p { advct = false } end)
    refuses("with a colon", function() sim.grid.totals() end)
    sim.grid:kernel "void update(inout Node n) { n.velocity.x = 1e6; }"
    refuses("too fast for the time step", function() sim:g2p() end)
    assert.same({ before, 0 }, { sim:hash(), sim.time })
    sim:p2g()
    sim:kernel "void update(inout Particle p) { p.position.x += 0.1; }"
    refuses("there is no grid", function() sim:g2p() end)
  end)
end)

describe("acceleration", function()
  it("is the change of velocity over the coming substep", function()
    for _, transfer in ipairs { "apic", "flip" } do
      local sim <close> = scenes.tank(2, { transfer = transfer })
      sim:add { shape = scenes.cube(2, 0, 0.3), material = sim:material "jelly" }
      sim:force { kind = "wind", velocity = { 5, 0 } }
      sim:step(45)
      local acceleration, velocities, dt =
        sim:read "acceleration", sim:read("velocity"):totable(), sim.dt
      sim:step()
      for i, velocity in ipairs(sim:read("velocity"):totable()) do
        velocities[i] = (velocity - velocities[i]) / dt
      end
      assert.array_near(velocities, acceleration, 1e-3)
    end
  end)

  it("is gravity in free fall", function()
    local sim <close> = scenes.puddle()
    assert.vector_near({ 0, -9.81 }, { sim:read("acceleration"):mean() }, 1e-2)
  end)
end)
