local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

describe("the presets", function()
  it("are over 45, and each has a colour, a description and valid values", function()
    local sim <close> = scenes.tank(2)
    local count, models = 0, {}
    for name, preset in pairs(mpm.presets) do
      assert.equal(preset.density, sim:material(name).density)
      assert.equal(3, #preset.color)
      assert.matches("%.$", preset.description)
      if preset.description:find "softened" then
        assert.matches("really.* %d", preset.description)
      end
      count, models[preset.model] = count + 1, true
    end
    assert.is_true(count >= 45)
    for model in
      ("sand mohr_coulomb metal snow cam_clay herschel_bulkley viscoelastic fibre gas"):gmatch "%S+"
    do
      assert.is_true(models[model], model)
    end
  end)

  it("are all in the manual", function()
    local manual = shell.read "docs/materials.md"
    for name in pairs(mpm.presets) do
      assert.matches("`" .. name .. "`", manual, 1, true)
    end
  end)
end)

describe("a material", function()
  local sim = scenes.tank(2)
  teardown(function() sim:close() end)

  it("refuses a value out of range, with the range and the unit", function()
    refuses("from 0 to 80 degrees", function() sim:material { "sand", friction_angle = 95 } end)
    refuses("N/m", function() sim:material { "water", surface_tension = -1 } end)
    refuses("m/s", function() sim:material { "water", max_speed = 0 } end)
    refuses("direction", function() sim:material { "pine", direction = { 0, 0 } } end)
  end)

  it("refuses a parameter of another model, and says whose it is", function()
    refuses("mohr_coulomb", function() sim:material { "water", cohesion = 5 } end)
  end)

  it("refuses more dilation than friction, also when it is assigned", function()
    local sand = sim:material "dense_sand"
    refuses("dilation_angle", function() sand.friction_angle = 5 end)
    assert.equal(mpm.presets.dense_sand.friction_angle, sand.friction_angle)
  end)

  it("that is very stiff gets one warning, with its name and the substeps in a second", function()
    local status, output, messages = shell.code [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 0.1, 0.1 } }, dx = 0.005 }
      sim:add { positions = { { 0.05, 0.05 } }, material = sim:material { "rubber", youngs_modulus = 2e10 } }
      sim:step(40)
      sim.gravity = { 0, -1 }
      sim:step(40)
      print(1 / sim.dt)
    ]]
    assert.equal(0, status)
    local millions =
      messages:match "^[^\n]*rubber is so stiff[^\n]* ([%d.]+) million substeps[^\n]*\n$"
    assert.near(tonumber(output) / 1e6, tonumber(millions), 0.01)
  end)
end)
