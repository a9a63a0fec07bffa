local scenes = require "support.scenes"
local shell = require "support.shell"

-- Each case adds one thing to a simulation, and lists changes to that thing alone.
local cases = {
  air = {
    make = function(sim) return sim:air { dx = 0.25 } end,
    changes = { velocity = { 0.5, 0 }, smoke = 1e-3 },
  },
  net = {
    make = function(sim) return sim:rope { from = { 0.5, 0.9 }, to = { 0.7, 0.9 } } end,
    changes = { velocity = { 0.5, 0 }, position = { 0.5, 0.89 } },
  },
}

local function scene(case)
  local sim = scenes.tank(2, {})
  sim:add { positions = { { 0.2, 0.2 } }, material = sim:material { model = "dust" } }
  return sim, case.make(sim)
end

local function particles_of(sim)
  return sim:read("position"):bytes() .. sim:read("velocity"):bytes()
end

describe("the hash", function()
  for name, case in pairs(cases) do
    for field, value in pairs(case.changes) do
      it(("follows the %s's %s alone, and returns on a restore"):format(name, field), function()
        local folder <close> = shell.folder()
        local sim <close>, part = scene(case)
        local function change(row)
          local rows = part:read(field):totable()
          rows[row] = value
          part:write(field, rows)
        end
        local fresh, particles = sim:hash(), particles_of(sim)
        change(1)
        local saved = sim:hash()
        assert.are_not.equal(fresh, saved)
        assert.is_true(particles == particles_of(sim))

        local snapshot = sim:snapshot()
        sim:save(folder / "a.mpm")
        change(2)
        assert.are_not.equal(saved, sim:hash())
        sim:restore(snapshot)
        assert.equal(saved, sim:hash())

        local other <close> = scene(case)
        assert.equal(fresh, other:hash())
        other:restore(folder / "a.mpm")
        assert.equal(saved, other:hash())
      end)
    end
  end
end)
