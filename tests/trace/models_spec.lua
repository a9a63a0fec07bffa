local mpm = require "mpmrt"
local refuses = require "support.refuses"

local LUA = dofile "scenes/bench/lib/lua_models.lua"

describe("a model in Lua", function()
  setup(function()
    mpm.model(LUA.neo_hookean)
    mpm.model(LUA.sand)
  end)

  -- Drives both models, and compares each column of their histories, relative to its greatest size.
  local function assert_matches(name, params, legs, states)
    local histories = {}
    for i, model in ipairs { name, "lua_" .. name } do
      params.model = model
      local specimen = mpm.specimen(params)
      for _, leg in ipairs(legs) do
        specimen:drive { strain = leg, steps = 20 }
      end
      histories[i] = specimen.history
    end
    local columns = { "stress_xx", "stress_yy", "stress_zz", "stress_xy", table.unpack(states) }
    for _, column in ipairs(columns) do
      local size, most = 0, 0
      for row, value in ipairs(histories[1]:column(column)) do
        size = math.max(size, math.abs(value))
        most = math.max(most, math.abs(value - histories[2]:row(row)[column]))
      end
      local message = ("%s is off by %g of %g"):format(column, most, size)
      assert.is_true(size > 0 and most <= 1e-4 * size, message)
    end
  end

  for _, scale in ipairs { 1, 1e-6 } do
    it("matches neo_hookean to 1e-4 at strains of " .. scale, function()
      local legs =
        { { xx = 0.4 * scale, xy = 0.3 * scale }, { yy = -0.7 * scale, yz = 0.5 * scale } }
      assert_matches("neo_hookean", {}, legs, {})
    end)
  end

  for name, params in pairs { loose = {}, cohesive = { cohesion = 2e3, dilation_angle = 10 } } do
    it("matches sand to 1e-4 when it is " .. name, function()
      local squeeze = { xx = -0.03, yy = -0.02, zz = -0.025 }
      local pull = { xx = 0.05, yy = 0.05, zz = 0.04 }
      local legs =
        { squeeze, { xy = 0.2, yz = 0.05 }, pull, { xx = -0.06, yy = -0.08, zz = -0.05 } }
      assert_matches("sand", params, legs, { "plastic_strain", "gained_volume" })
    end)
  end

  for _, name in ipairs { "neo_hookean", "sand" } do
    it("steps as the built-in " .. name .. " does", function()
      local velocities = {}
      for i, model in ipairs { name, "lua_" .. name } do
        local sim <close> =
          mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.125 }
        local block = mpm.box { min = { 0, 0 }, max = { 0.375, 0.5 } }
        sim:add { shape = block, material = sim:material { model = model }, velocity = { 0, -1 } }
        sim:advance(0.03)
        velocities[i] = sim:read "velocity"
      end
      for row = 1, #velocities[1] do
        local apart = mpm.vector { velocities[1]:get(row) } - { velocities[2]:get(row) }
        assert.near(0, apart:length(), 1e-4)
      end
    end)
  end

  it("is refused by a specimen once an upvalue has changed", function()
    local modulus = 1e4
    local model = mpm.model {
      name = "linear",
      kirchhoff_stress = function(_, point) return modulus * point.H end,
      wave_speed = function() return 10 end,
    }
    local specimen = mpm.specimen { model = model }
    modulus = 2e4
    refuses("modulus has changed", function() specimen:drive { strain = { xx = 0.1 } } end)
  end)

  it("runs on plain numbers", function()
    local m = { youngs_modulus = 2, poisson_ratio = 0 }
    local stress = LUA.neo_hookean.kirchhoff_stress(m, { H = mpm.matrix { 1, 0, 0 } })
    assert.is_true(stress == mpm.matrix { 3, 0, 0 })
  end)

  it("has its parameters checked, and its own declarations", function()
    refuses("poisson_ratio", function()
      mpm.specimen { model = "lua_sand", poisson_ratio = 0.6 }
    end)
    refuses("at most friction_angle", function()
      mpm.specimen { model = "lua_sand", dilation_angle = 50 }
    end)
    local function define(params, speed)
      local stress = LUA.neo_hookean.kirchhoff_stress
      mpm.model { name = "faulty", params = params, kirchhoff_stress = stress, wave_speed = speed }
    end
    refuses("no double quote", function() define { a = { 1, unit = '") x' } } end)
    refuses("did you mean 'range'", function() define { a = { rang = { 0, 1 } } } end)
    refuses("wave_speed must be a function", function() define(LUA.neo_hookean.params) end)
    refuses("H can only be read", function()
      define(LUA.neo_hookean.params, function(_, point) point.H = mpm.identity end)
    end)
    assert.matches("mat3 kirchhoff_stress", mpm.models.lua_sand.glsl)
  end)
end)
