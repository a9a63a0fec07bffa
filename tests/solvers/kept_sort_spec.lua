local mpm = require "mpmrt"
local scenes = require "support.scenes"

-- Whatever a script may do between two calls. Each takes the simulation, a table for what it
-- makes, and a number from -1 to 1.
local ACTIONS = {
  function(sim) sim:read "pressure" end,
  function(sim) sim:totals() end,
  function(sim, made) made.snapshot = sim:snapshot() end,
  function(sim, made) return made.snapshot and not made.kernel and sim:restore(made.snapshot) end,
  function(sim, _, x) sim.gravity = { 30 * x, -30 } end,
  function(_, made, x) made.blade.velocity = { 3 * x, 0 } end,
  function(_, made, x) made.blade.position = { 0.5 + 0.1 * x, 0.3 } end,
  function(sim, _, x) sim:advance(1e-3 * (1 + x)) end,
  function(sim)
    sim:p2g()
    sim:update_grid()
    sim:g2p()
  end,
  function(sim, made)
    if made.kernel then
      made.kernel, made.snapshot = made.kernel:remove(), nil
    else
      local glsl = "void update(inout Node n) { n.velocity.x *= 1.01; }"
      made.kernel, made.snapshot = sim.grid:kernel { glsl = glsl, when = "substep" }, nil
    end
  end,
  function(sim, _, x)
    local velocities = sim:read "velocity"
    velocities:set(1, 20 * x, 0)
    sim:write("velocity", velocities)
  end,
}

-- Water that falls past a thin blade, towards an open wall.
local function hashes(seed, tuning)
  local sim <close> = scenes.tank(2, { tuning = tuning, walls = { xmax = "open" } })
  local water = sim:material { "water", bulk_modulus = 4e6 }
  sim:add { shape = scenes.cube(2, 0.4, 0.9), material = water, velocity = { 4, -6 } }
  local blade = mpm.capsule { from = { 0.5, 0.25 }, to = { 0.6, 0.35 }, radius = 0.003 }
  local made, random, all = { blade = sim:collider { shape = blade } }, scenes.random(seed), {}
  for i = 1, 60 do
    sim:step(1 + math.floor(4 * random() ^ 2))
    local action = ACTIONS[1 + math.floor((random() + 1) * #ACTIONS)] -- none, half of the time
    if action then action(sim, made, random()) end
    all[i] = sim:hash()
  end
  return all
end

describe("a sort that is kept from call to call", function()
  it("gives the bits of a sort in each substep, whatever happens between the calls", function()
    for seed = 1, 6 do
      assert.same(hashes(seed, { sort_interval = 1 }), hashes(seed))
    end
  end)
end)
