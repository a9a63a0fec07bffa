local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local SOLVERS = { "sph", "pbf", "incompressible" }

describe("what a solver cannot do", function()
  it("is refused as a setting, with the solvers that can", function()
    for text, settings in pairs {
      ["transfer needs the solver 'mpm' or 'incompressible', and not 'sph'"] = {
        solver = "sph",
        transfer = "flip",
      },
      ["xsph needs the solver 'pbf', and not 'mpm'"] = { xsph = 0.1 },
      ["tolerance needs the solver 'pbf' or 'incompressible'"] = { solver = "sph", tolerance = 1 },
      ["the kernel 'poly6' needs the solver 'sph' or 'pbf'"] = { kernel = "poly6" },
      ["the kernel 'cubic' needs the solver 'mpm' or"] = { solver = "pbf", kernel = "cubic" },
    } do
      refuses(text, function() scenes.tank(2, settings) end)
    end
  end)

  for _, solver in ipairs(SOLVERS) do
    it("is refused by " .. solver .. " as a material, a body or a call", function()
      local sim <close>, water = scenes.puddle { solver = solver }
      local only_mpm, hash = ("needs the solver 'mpm', and not '%s'"):format(solver), sim:hash()
      local swollen = sim:read "volume_ratio"
      swollen:set(1, 2)
      refuses(only_mpm, function() sim:material "jelly" end)
      refuses(only_mpm, function() sim:material "toothpaste" end)
      refuses(only_mpm, function() water.tensile_strength = 10 end)
      refuses(only_mpm, function() sim:write("volume_ratio", swollen) end)
      refuses(
        only_mpm,
        function() sim:add { shape = scenes.cube(2, 0, 0.2), material = water, separate = true } end
      )
      if solver ~= "sph" then
        refuses("needs the solver 'mpm' or 'sph'", function() sim:material { model = "gas" } end)
      end
      if solver ~= "incompressible" then
        refuses("a grid needs the solver 'mpm' or 'incompressible'", function() sim:p2g() end)
      end
      assert.equal(hash, sim:hash())
    end)
  end
end)

for _, solver in ipairs(SOLVERS) do
  describe("the solver " .. solver, function()
    it("gives coincident particles no NaN, and no great speed", function()
      local sim <close>, water = scenes.puddle { solver = solver, gravity = { 0, 0 } }
      local twins = sim:read("position"):totable()
      for _ = 1, 20 do
        table.insert(twins, { 0.5, 0.5 })
        table.insert(twins, { 0, 0 })
      end
      sim:add { positions = twins, material = water }
      sim:step(20)
      local totals = sim:totals()
      assert.equal(168, totals.count)
      assert.near(0, math.sqrt(2 * totals.kinetic_energy / totals.mass), 1)
    end)

    it("refuses a fixed step that is too long, and names one that works", function()
      local function fly(dt)
        local sim <close> = scenes.tank(2, { solver = solver, dt = dt })
        local water = sim:material "water"
        sim:add { shape = scenes.cube(2, 0.3, 0.5), material = water, velocity = { 5, 0 } }
        sim:step(2)
      end
      local ok, message = pcall(fly, 0.1)
      assert.is_false(ok)
      fly(assert(tonumber(message:match "stable dt is (%S+) s"), message))
    end)
  end)
end

describe("a solve that does not converge", function()
  for _, solver in ipairs { "pbf", "incompressible" } do
    it("is counted by " .. solver .. ", and warned of once", function()
      local status, output, messages = shell.code(([[
        local mpm = require "mpmrt"
        local box = { min = { 0, 0 }, max = { 1, 1 } }
        local sim = mpm.simulation { domain = box, dx = 1 / 16, dt = 0.002, solver = %q,
          tolerance = 1e-9, max_iterations = 1 }
        sim:add { shape = mpm.box { min = { 0, 0 }, max = { 0.5, 0.8 } },
          material = sim:material "water", velocity = { 0, -1 } }
        sim:step()
        local before = sim:health().unconverged
        sim:step(6)
        print(sim:health().unconverged - before)]]):format(solver))
      assert.same({ 0, "6\n" }, { status, output })
      assert.equal(1, select(2, messages:gsub("has not reached its tolerance", "")))
    end)
  end
end)
