require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local function on_particles(sim, body, params)
  local glsl = ("void update(inout Particle p) { %s }"):format(body)
  return sim:kernel { glsl = glsl, when = "substep", params = params }
end

local function on_nodes(sim, body, params)
  local glsl = ("void update(inout Node n) { %s }"):format(body)
  return sim.grid:kernel { glsl = glsl, when = "substep", params = params }
end

-- Kernels that are made after this one get passes of their own, as it does.
local function unfuse(sim)
  for owner, type in pairs { [sim] = "Particle", [sim.grid] = "Node" } do
    owner:kernel {
      glsl = ("buffer unused { uint u; }; void update(inout %s x) {}"):format(type),
      when = "substep",
      buffers = { unused = mpm.buffer("uint", 1) },
    }
  end
end

local function in_stages(sim, count)
  for _ = 1, count do
    sim:p2g()
    sim:update_grid()
    sim:g2p()
  end
end

local function assert_alike(expected, actual, field, share)
  local gap, largest =
    scenes.difference(expected:read(field):totable(), actual:read(field):totable())
  assert.is_true(gap <= share * largest, ("%s differs by %g of %g"):format(field, gap, largest))
end

-- Water on the floor, which one kernel brakes on the grid and another pushes from `start` on.
local function stirred(settings, before)
  local sim = scenes.tank(2, settings)
  local pool = mpm.box { min = { 0, 0 }, max = { 0.6, 0.3 } }
  sim:add { shape = pool, material = sim:material "water" }
  if before then before(sim) end
  on_nodes(sim, "n.velocity *= 1.0 - 0.02 * n.position.x * cos(time);")
  on_particles(sim, "if (time > start) p.velocity.x += 30.0 * dt * p.position.y;", { start = 3e-3 })
  return sim
end

describe("a kernel that is compiled into the substep", function()
  it("does what it does in a pass of its own, and keeps the ledger", function()
    local fused <close> = stirred { dt = 4e-4, transfer = "apic" }
    local apart <close> = stirred({ dt = 4e-4, transfer = "apic" }, unfuse)
    fused:step(40)
    apart:step(40)
    assert_alike(apart, fused, "velocity", 1e-4)
    local ledger = fused:ledger()
    local size = ledger.script.momentum:length()
    assert.vector_near(apart:ledger().script.momentum, ledger.script.momentum, 1e-4 * size)
    assert.near(0, ledger.residual.momentum:length(), 1e-4 * size)
  end)

  it("gives the same bits in one call, in many, in stages and from a snapshot", function()
    local whole <close> = stirred()
    local parted <close> = stirred()
    local staged <close> = stirred()
    whole:step(70)
    for _ = 1, 5 do
      parted:step(7)
    end
    local midway <close> = parted:snapshot()
    parted:step(90)
    parted:restore(midway)
    parted:step(35)
    in_stages(staged, 70)
    assert.same({ whole:hash(), whole:hash() }, { parted:hash(), staged:hash() })
  end)

  it("changes no bit while it pushes nothing, and then is not undone by a held grid", function()
    local sim <close> = scenes.puddle { gravity = { 0, -0.01 } }
    local twin <close> = scenes.puddle { gravity = { 0, -0.01 } }
    local push = on_particles(sim, "if (time > start) p.velocity.x += 1e-4;", { start = 1e9 })
    sim:step(40)
    twin:step(40)
    assert.equal(twin:hash(), sim:hash())
    push.start = sim.time + 2.5 * sim.dt
    sim:step(52)
    local totals = sim:totals()
    assert.near(50e-4, totals.momentum.x / totals.mass, 1e-7)
  end)

  it("gets a shorter step if it makes the particles fast", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    sim:add { positions = { { 0.1, 0.5 } }, material = sim:material { model = "dust" } }
    on_particles(sim, "p.velocity.x = 50.0;")
    sim:step()
    sim:advance(0.01)
    assert.array_near({ { 0.6, 0.5 } }, sim:read "position", 1e-5)
    local momentum = sim:totals().momentum
    assert.vector_near(momentum, sim:ledger().script.momentum, 1e-5 * momentum.x)
  end)

  it("may outrun the plan again and again", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 }, walls = "periodic" })
    local dust = sim:material { model = "dust" }
    sim:add { positions = { { 0.1, 0.5 } }, material = dust, velocity = { 1, 0 } }
    on_particles(sim, "p.velocity *= 1.5;")
    sim:step(30)
    assert.near(1, sim:read("velocity"):max() / 1.5 ^ 30, 1e-4)
  end)

  it("gives each particle the first value of a global variable", function()
    local sim <close> = scenes.tank(2)
    sim:add { shape = scenes.cube(2, 0, 1), material = sim:material { model = "dust" } }
    sim:kernel {
      "float calls = 0.0; void update(inout Particle p) { p.velocity.x = ++calls; }",
      when = "substep",
    }
    sim:step()
    assert.equal(1, (sim:read("velocity"):max()))
  end)

  for _, dimension in ipairs { 2, 3 } do
    it(("moves particles near and far in %dD"):format(dimension), function()
      local still = scenes.at(dimension, 0)
      local sim <close> = scenes.tank(dimension, { dx = 1 / 64, gravity = still, dt = 1e-3 })
      local starts = { scenes.at(dimension, 0.1, 0.2), scenes.at(dimension, 0.52, 0.7) }
      sim:add { positions = starts, material = sim:material { model = "dust" } }
      on_particles(sim, "p.position.x += 0.013; if (p.position.x > 0.9) p.position.x -= 0.85;")
      sim:step(70)
      for row, start in ipairs(starts) do
        local x, y = sim:read("position"):get(row)
        assert.near(0.05 + (start.x + 70 * 0.013 - 0.05) % 0.85, x, 1e-5)
        assert.near(start.y, y, 1e-8)
      end
    end)
  end

  it("changes strain, states and a script's fields as a pass of its own does", function()
    local sims = {}
    for i, before in ipairs { function() end, unfuse } do
      local sim = scenes.tank(2, { dt = 2e-4, transfer = "apic" })
      sim:field { name = "path", type = "vector", default = { 1, 2 } }
      local clay = { model = "metal", youngs_modulus = 1e5, yield_stress = 300 }
      sim:add { shape = scenes.cube(2, 0, 0.3), material = sim:material(clay) }
      sim:collider { shape = scenes.cube(2, 0.3, 0.5):translate { 0, -0.3 } }
      before(sim)
      on_particles(
        sim,
        [[p.deformation[1] *= 0.9995; p.plastic_strain += dt; p.velocity.x += 0.01;
          p.path += dt * vec2(p.stress[1][1], p.density);]]
      )
      sim:step(20)
      sims[i] = sim
    end
    for _, field in ipairs { "deformation", "velocity", "path" } do
      assert_alike(sims[2], sims[1], field, 1e-4)
    end
    assert.near(sims[2]:read("plastic_strain"):min(), sims[1]:read("plastic_strain"):min(), 1e-6)
    sims[1]:close()
    sims[2]:close()
  end)

  it("names itself and the particle when it fails, and keeps the substep before it", function()
    for _, take in ipairs { in_stages, function(sim, count) sim:step(count) end } do
      local sim <close> = scenes.puddle { dt = 1e-4 }
      local twin <close> = scenes.puddle { dt = 1e-4 }
      on_particles(sim, "p.velocity.x += 0.01;")
      on_particles(twin, "p.velocity.x += 0.01;")
      local bad = sim:kernel {
        when = "substep",
        glsl = [[void update(inout Particle p) {
            if (time > 6.5e-4) p.velocity.y += sqrt(4.5 - float(p.id));
        }]],
      }
      local name = ("fused_kernels_spec.lua:%d"):format(debug.getinfo(1, "l").currentline - 4)
      refuses(name .. " gives particle 5 a value that is NaN", function() take(sim, 20) end)
      twin:step(7)
      assert.same({ 7, twin:hash() }, { sim.steps, sim:hash() })
      assert.same(twin:ledger(), sim:ledger())
      bad:remove()
      sim:step(3)
      twin:step(3)
      assert.equal(twin:hash(), sim:hash())
    end
  end)

  it("refuses what a particle or a node cannot have", function()
    local sim <close> = scenes.puddle()
    for _, case in ipairs {
      { on_particles, "p.position.x += 0.5;", "a position outside the domain" },
      { on_particles, "p.density = 5.0;", "can only be read" },
      { on_nodes, "n.mass *= 2.0;", "gives a node another position or mass" },
    } do
      local kernel = case[1](sim, case[2])
      refuses(case[3], function() sim:step(5) end)
      kernel:remove()
    end
    assert.equal(2, sim.steps)
  end)

  it("keeps the state before the substep in which it spoils a node", function()
    for _, take in ipairs { in_stages, function(sim, count) sim:step(count) end } do
      local sim <close> = scenes.puddle { dt = 1e-4 }
      local twin <close> = scenes.puddle { dt = 1e-4 }
      on_nodes(sim, "if (time > 4.5e-4) n.velocity.x = sqrt(-n.mass);")
      refuses("gives a node a value that is NaN", function() take(sim, 20) end)
      twin:step(5)
      assert.equal(twin:hash(), sim:hash())
    end
  end)
end)
