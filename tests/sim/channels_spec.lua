require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local function channel(sim, name, type, value)
  local glsl = ("%s scatter(Particle p) { return %s; }"):format(type, value)
  return sim.grid:channel { name = name, glsl = glsl }
end

local function on_particles(sim, body)
  return sim:kernel { "void update(inout Particle p) { " .. body .. " }", when = "substep" }
end

-- The nodes that a point reaches, by their indices as text, and their quadratic weights.
local function weights_at(position, dx)
  local weights = { [""] = 1 }
  for _, x in ipairs(position) do
    local first, wider = math.floor(x / dx - 0.5), {}
    local f = x / dx - first
    for k, w in ipairs { 0.5 * (1.5 - f) ^ 2, 0.75 - (f - 1) ^ 2, 0.5 * (f - 0.5) ^ 2 } do
      for node, weight in pairs(weights) do
        wider[node .. " " .. first + k] = weight * w
      end
    end
    weights = wider
  end
  return weights
end

-- Takes rows to the grid as means by mass, and back.
local function through_grid(cloud, rows, dx)
  local masses, result = {}, {}
  for i, position in ipairs(cloud.positions) do
    result[i] = {}
    for node, w in pairs(weights_at(position, dx)) do
      masses[node] = (masses[node] or 0) + w * cloud.masses[i]
    end
  end
  for k = 1, #rows[1] do
    local sums = {}
    for i, position in ipairs(cloud.positions) do
      for node, w in pairs(weights_at(position, dx)) do
        sums[node] = (sums[node] or 0) + w * cloud.masses[i] * rows[i][k]
      end
    end
    for i, position in ipairs(cloud.positions) do
      for node, w in pairs(weights_at(position, dx)) do
        result[i][k] = (result[i][k] or 0) + w * sums[node] / masses[node]
      end
    end
  end
  return result
end

-- Water with a dye that spreads through a channel.
local function dyed(settings)
  local sim = scenes.puddle(settings)
  sim:field { name = "dye" }
  sim:kernel "void update(inout Particle p) { p.dye = float(p.position.x < 0.5); }"
  channel(sim, "dye", "float", "p.dye")
  on_particles(sim, "p.dye += 0.1 * (p.grid.dye - p.dye);")
  return sim
end

describe("a channel of the grid", function()
  for _, dimension in ipairs { 2, 3 } do
    it(("is a mean by mass, which a later one may read, in %dD"):format(dimension), function()
      local sim <close> = scenes.tank(dimension, { transfer = "pic", dt = 1e-4 })
      local cloud = scenes.cloud(sim, scenes.random(3), 60)
      sim:field { name = "seen", type = "vector" }
      channel(sim, "once", "vecd", "1e-20 * p.velocity")
      local twice = channel(sim, "twice", "vecd", "1e30 * p.grid.once")
      on_particles(sim, "p.seen = 1e-10 * p.grid.twice;")
      sim:step()
      local expected = through_grid(cloud, through_grid(cloud, cloud.velocities, sim.dx), sim.dx)
      assert.array_near(expected, sim:read "seen", 2e-6)
      assert.same({ "twice", "vector" }, { twice.name, twice.type })
    end)
  end

  it("can be read and changed on the nodes", function()
    local sim <close> = scenes.puddle { gravity = { 0, 0 } }
    sim:field { name = "seen" }
    channel(sim, "level", "float", "-3.0")
    sim.grid:kernel {
      "void update(inout Node n) { n.velocity.x = n.level; n.level += n.position.y; }",
      when = "substep",
    }
    on_particles(sim, "p.seen = p.grid.level - p.position.y;")
    sim:step()
    assert.near(-3, sim:read("seen"):min(), 1e-4)
    assert.near(-3, sim:read("seen"):max(), 1e-4)
    assert.near(-3, sim:read("velocity"):max(), 1e-5)
  end)

  it("serves kernels in Lua, and those that only read buffers", function()
    local sim <close> = scenes.puddle()
    sim:field { name = "seen" }
    sim.grid:channel {
      name = "level",
      params = { height = 1 },
      scatter = function(_, p) return p.height end,
    }.height = 2
    sim.grid:kernel { when = "substep", update = function(node) node.level = node.level + 1 end }
    local factors = { mpm.buffer("float", { 10 }), mpm.buffer("float", { 100 }) }
    for _, buffer in ipairs(factors) do
      sim:kernel {
        [[readonly buffer level { float f[]; };
          void update(inout Particle p) { p.seen += f[0] * p.grid.level; }]],
        when = "substep",
        buffers = { level = buffer },
      }
    end
    sim:step(2)
    factors[1]:fill(0)
    sim:step()
    assert.near(3 * (110 + 110 + 100), sim:read("seen"):min(), 1e-2)
    factors[1]:release()
    refuses("released", function() sim:step() end)
  end)

  it("keeps a dye's total, the motion's bits, and its own bits in stages", function()
    local sim <close> = dyed()
    local staged <close> = dyed()
    local plain <close> = scenes.puddle()
    sim:step(40)
    plain:step(40)
    for _ = 1, 40 do
      staged:p2g()
      staged:update_grid()
      staged:g2p()
    end
    assert.equal(sim:hash(), staged:hash())
    assert.equal(plain:read("velocity"):bytes(), sim:read("velocity"):bytes())
    assert.near(32, sim:buffer("dye"):reduce "sum", 1e-4)
    assert.is_true(sim:read("dye"):max() < 0.99)
  end)

  it("does not cross a thin wall", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    local dust = sim:material { model = "dust" }
    sim:add { positions = { { 0.49, 0.5 }, { 0.55, 0.5 } }, material = dust }
    sim:collider { shape = mpm.box { min = { 0.518, 0 }, max = { 0.522, 1 } } }
    sim:field { name = "seen" }
    channel(sim, "who", "float", "float(p.id)")
    on_particles(sim, "p.seen = p.grid.who;")
    sim:step(2)
    assert.array_near({ 1, 2 }, sim:read "seen", 1e-5)
  end)

  it("names the particle that gives it NaN, and keeps the state", function()
    local sim <close> = scenes.puddle { dt = 1e-4 }
    channel(sim, "root", "float", "time > 2.5e-4 ? sqrt(4.5 - float(p.id)) : 0.0")
    refuses("channel at glsl:1 gives particle 5 a value that is NaN", function() sim:step(9) end)
    assert.equal(3, sim.steps)
  end)

  it("refuses bad names and types, and uses that cannot reach it", function()
    local sim <close> = scenes.puddle()
    local ink = channel(sim, "ink", "float", "1.0")
    local reader = "void update(inout Particle p) { p.velocity.x = p.grid.ink; }"
    refuses("a node has ink already", function() channel(sim, "ink", "float", "1.0") end)
    refuses("a node has mass already", function() channel(sim, "mass", "float", "1.0") end)
    refuses("letters, digits and underscores", function() channel(sim, "a) b", "float", "1.0") end)
    refuses("reserved in GLSL", function() channel(sim, "sample", "float", "1.0") end)
    refuses("must be float scatter", function() channel(sim, "grad", "matd", "p.affine") end)
    refuses("cannot scatter pressure", function() channel(sim, "p", "float", "p.pressure") end)
    refuses("must be made before it", function() channel(sim, "own", "float", "p.grid.own") end)
    refuses("did not compile", function() channel(sim, "typo", "float", "p.colour") end)
    refuses("needs when = 'substep'", function() sim:kernel(reader) end)
    local kernel = sim:kernel { reader, when = "substep" }
    refuses("only within a substep", function() kernel:run() end)
    ink:remove()
    refuses("uses the channel ink, which has been removed", function() sim:step() end)
    channel(sim, "ink", "float", "2.0")
    sim:step()
    assert.near(2, sim:read("velocity"):min(), 1e-5)
    local liquid <close> = scenes.tank(2, { solver = "sph" })
    refuses("a channel", function() channel(liquid, "ink", "float", "1.0") end)
  end)
end)
