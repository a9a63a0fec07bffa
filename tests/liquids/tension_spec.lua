local mpm = require "mpmrt"

local DX, SIDE = 0.002, 0.016

for _, solver in ipairs { "sph", "pbf", "incompressible" } do
  describe("surface tension by " .. solver, function()
    -- The walls are mirrors, so it is a quarter of a square drop.
    it("rounds a square in a corner, and lets no particle fly off", function()
      local sim <close> = mpm.simulation {
        solver = solver,
        domain = { min = { 0, 0 }, max = { 2 * SIDE, 2 * SIDE } },
        dx = DX,
        gravity = { 0, 0 },
        damping = 20,
      }
      sim:add {
        shape = mpm.box { min = { 0, 0 }, max = { SIDE, SIDE } },
        material = sim:material { "water", bulk_modulus = 1000, surface_tension = 0.07 },
      }
      sim:advance(0.3)
      local farthest = 0
      for _, x in ipairs(sim:read("position"):totable()) do
        farthest = math.max(farthest, math.sqrt(x.x ^ 2 + x.y ^ 2))
      end
      assert.near(2 * SIDE / math.sqrt(math.pi), farthest, DX / 2)
      if solver ~= "incompressible" then -- whose transfers keep momentum only roughly
        local ledger = sim:ledger()
        local gained = ledger.surface_tension.momentum:length()
        assert.near(0, ledger.residual.momentum:length(), 1e-3 * gained)
      end
    end)
  end)
end

describe("surface tension by mpm", function()
  it("draws a cube's corners into the sphere of its volume", function()
    local corner = 3 * DX * mpm.vector { 1, 1, 1 }
    local sim <close> = mpm.simulation {
      domain = { min = -3 * corner, max = 3 * corner },
      dx = DX,
      gravity = { 0, 0, 0 },
      damping = 60,
    }
    sim:add {
      shape = mpm.box { min = -1 * corner, max = corner },
      material = sim:material { "water", bulk_modulus = 1000, surface_tension = 0.07 },
    }
    sim:advance(0.1)
    local farthest = 0
    for _, x in ipairs(sim:read("position"):totable()) do
      farthest = math.max(farthest, math.sqrt(x.x ^ 2 + x.y ^ 2 + x.z ^ 2))
    end
    assert.near(corner.x * (6 / math.pi) ^ (1 / 3), farthest, DX / 2)
  end)
end)
