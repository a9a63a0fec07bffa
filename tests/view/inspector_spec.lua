local mpm = require "mpmrt"
local scenes = require "support.scenes"

describe("the inspector", function()
  it("picks the nearest particle or collider under a pixel, or nothing", function()
    local sim <close> = scenes.tank(3)
    local positions = { { 0.5, 0.5, 0.2 }, { 0.5, 0.5, 0.7 }, { 0.1, 0.5, 0.9 } }
    sim:add { positions = positions, material = sim:material { model = "dust" } }
    local view = { width = 200, height = 200, elevation = 0, azimuth = 0 }
    view.target = { 0.5, 0.5, 0.5 }
    assert.equal(2, sim:pick(100, 100, view).particle)
    assert.is_nil(sim:pick(150, 30, view))
    view.azimuth = 180
    assert.equal(1, sim:pick(100, 100, view).particle)
    local ball = mpm.sphere { center = { 0.5, 0.5, 0.08 }, radius = 0.05 }
    local collider = sim:collider { shape = ball, opacity = 1 }
    local hit = sim:pick(100, 100, view)
    assert.equal(collider, hit.collider)
    assert.near(0.03, hit.position.z, 0.005)
  end)

  it("gives read's values, with their units, stages and times", function()
    local sim <close> = scenes.puddle()
    sim:step(3)
    local readings = sim:inspect(7)
    for _, field in ipairs { "position", "displacement", "velocity", "stress" } do
      assert.same({ sim:read(field):get(7) }, { table.unpack(readings[field].value) })
    end
    local pressure = { value = sim:read("pressure"):get(7), unit = "Pa", stage = "p2g" }
    pressure.time = sim.time
    assert.same({ pressure = pressure }, sim:inspect(7, { "pressure" }))
    assert.error_matches(function() sim:inspect(65) end, "no particle 65")
  end)

  it("traces a particle until it is removed", function()
    local sim <close> = scenes.tank(2, { walls = "open" })
    sim:add { positions = { { 0.5, 0.3 } }, material = sim:material { model = "dust" } }
    local trace = sim:trace(1, { "velocity" })
    for _ = 1, 5 do
      sim:advance(0.1)
    end
    assert.equal(3, #trace)
    assert.near(-0.2 * 9.81, trace:row(3).velocity_y, 1e-4)
    assert.is_nil(sim:inspect(1))
  end)
end)
