require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local function over_particles(sim, body)
  return sim:kernel(("void update(inout Particle p) { %s }"):format(body))
end

describe("a field in a buffer", function()
  it("is tightly packed, in read's order, and keeps the hash when written back", function()
    local sim <close> = scenes.tank(3, { walls = "open" })
    scenes.cloud(sim, scenes.random(1), 200)
    sim:advance(0.28)
    assert.is_true(sim.count > 0 and sim.count < 200)
    local before = sim:hash()
    for _, field in ipairs { "position", "velocity", "affine", "mass", "material" } do
      local buffer <close> = sim:buffer(field)
      sim:write(field, buffer)
      sim:write(field, buffer:read())
    end
    assert.equal(before, sim:hash())
    assert.equal(sim:read("id"):bytes(), sim:buffer("id"):read():bytes())
    assert.equal(sim:read("affine"):bytes(), sim:buffer("affine"):read():bytes())
    assert.equal(
      mpm.array("vec3", sim:read "position"):bytes(),
      sim:buffer("position"):read():bytes()
    )
  end)

  it("can be changed by a dispatch, and is checked on its way back", function()
    local sim <close> = scenes.puddle()
    local velocity = sim:buffer "velocity"
    local ramp = mpm.kernel [[
      buffer rows { vec2 v[]; };
      void main() { if (mpm_index() < mpm_count) v[mpm_index()] = vec2(mpm_index(), -1); }
    ]]
    ramp:dispatch(sim.count, { rows = velocity })
    sim:write("velocity", velocity)
    assert.same({ 63, -1 }, { sim:read("velocity"):get(64) })
    velocity:fill(0 / 0)
    refuses("NaN in row 1", function() sim:write("velocity", velocity) end)
    refuses("needs 64", function() sim:write("mass", velocity) end)
  end)
end)

describe("a kernel", function()
  it("refuses settings that come after its code", function()
    local sim <close> = scenes.puddle()
    for _, owner in ipairs { sim, sim.grid } do
      refuses("in one table", function() owner:kernel(function() end, { when = "substep" }) end)
    end
    sim:kernel(("void update(inout Particle p) { p.velocity.x = V; }"):gsub("V", "2.0"))
    assert.near(2, sim:read("velocity"):get(1), 1e-6)
  end)
end)

describe("a kernel over particles", function()
  it("sees the fields that read gives", function()
    local sim <close> = scenes.tank(2, { walls = { "slip", xmax = "open" } })
    sim:add {
      shape = mpm.box { min = { 0.8, 0 }, max = { 1, 0.2 } },
      material = sim:material "jelly",
      velocity = { 1, -1 },
    }
    sim:advance(0.05)
    assert.is_true(sim:health().removed > 0)
    local before, seen = sim:hash(), mpm.buffer("vec4", 100)
    sim:kernel {
      buffers = { seen = seen },
      glsl = [[
        buffer seen { vec4 rows[]; };
        void update(inout Particle p) {
            rows[p.id - 1u] = vec4(p.position.y, p.pressure, p.acceleration.y, p.affine[1][0]);
        }
      ]],
    }
    local ids, rows = sim:read "id", seen:read()
    for k, column in ipairs {
      { "position", 2 },
      { "pressure", 1 },
      { "acceleration", 2 },
      { "affine", 2 },
    } do
      local field = sim:read(column[1])
      for row = 1, #ids do
        assert.near(select(column[2], field:get(row)), select(k, rows:get(ids:get(row))), 1e-7)
      end
    end
    assert.equal(before, sim:hash())
  end)

  it("changes what it assigns, and no bit of the rest", function()
    local sim <close> = scenes.tank(2, { dx = 0.03 })
    sim:add { positions = { { 0.1, 0.7 }, { 0.2, 0.3 } }, material = sim:material "water" }
    local jelly, y = sim:material "jelly", select(2, sim:read("position"):get(2))
    over_particles(sim, "if (p.id == 2u) { p.position.x = 1.0; p.mass = 3.0; p.material = 2u; }")
    assert.near(1, sim:read("position"):get(2), 1e-9)
    assert.equal(y, select(2, sim:read("position"):get(2)))
    assert.same({ 1, jelly.id }, sim:read("material"):totable())
    sim:step(5)
    assert.equal(3, sim:totals({ material = jelly }).mass)
  end)

  it("runs later, with live parameters", function()
    local sim <close> = scenes.puddle()
    local push = sim:kernel {
      "void update(inout Particle p) { p.velocity += kick; }",
      when = "later",
      params = { kick = { 1, 0 } },
    }
    assert.same({ 0, 0 }, { sim:read("velocity"):max() })
    push:run()
    push.kick = { 0, 2 }
    push:run()
    assert.same({ 1, 2 }, { sim:read("velocity"):min() })
  end)

  it("runs after every substep until it is removed, and changes no bit by reading", function()
    local sim <close> = scenes.puddle()
    local twin <close> = scenes.puddle()
    local counts = mpm.buffer("uint", 1)
    local function count_into(buffer)
      return sim:kernel {
        "buffer counts { uint n; }; void update(inout Particle p) { atomicAdd(n, 1u); }",
        when = "substep",
        buffers = { counts = buffer },
      }
    end
    local counter = count_into(counts)
    count_into(mpm.buffer("uint", 1))
    collectgarbage()
    sim:advance(0.02)
    local steps = sim.steps
    counter:remove()
    sim:step(3)
    twin:advance(0.02)
    twin:step(3)
    assert.same({ 64 * steps, twin:hash() }, { counts:read():get(1), sim:hash() })
  end)

  it("refuses what a particle cannot have, and changes none", function()
    local sim <close> = scenes.puddle()
    local before = sim:hash()
    for body, text in pairs {
      ["p.velocity.x = sqrt(4.5 - float(p.id));"] = "particle 5 a value that is NaN",
      ["p.position.x += 0.5;"] = "a position outside the domain",
      ["p.volume_ratio = 0.0;"] = "not above 0",
      ["p.material = 2u;"] = "a material that the simulation does not have",
      ["p.density = 5.0;"] = "can only be read",
      ["p.colour = 1;"] = "did not compile",
    } do
      refuses(text, function() over_particles(sim, body) end)
    end
    local block = "buffer data { float d[]; }; void update(inout Particle p) { d[0] = p.mass; }"
    local data = mpm.buffer("float", 1)
    refuses("block data is missing", function() sim:kernel(block) end)
    refuses("no block of that name", function() sim:kernel { block, buffers = { dta = data } } end)
    refuses("lacks the function void update", function() sim:kernel "void main() {}" end)
    refuses("did you mean 'substep'?", function() sim:kernel { block, when = "substeps" } end)
    local later = sim:kernel { block, when = "later", buffers = { data = data } }
    data:release()
    refuses("released", function() later:run() end)
    assert.equal(before, sim:hash())
    sim:close()
    refuses("closed", function() later:run() end)
  end)
end)

describe("a kernel over nodes", function()
  it("acts as a boundary in every substep, which the ledger counts", function()
    local sim <close> = scenes.puddle()
    sim.grid:kernel {
      "void update(inout Node n) { if (n.position.y < 0.4) n.velocity = vec2(speed, 0); }",
      when = "substep",
      params = { speed = 0 },
    }
    sim:advance(0.1)
    local ledger = sim:ledger()
    assert.is_true(select(2, sim:read("position"):min()) > 0.37)
    assert.is_true(ledger.script.momentum.y > -0.5 * ledger.gravity.momentum.y)
    assert.near(0, ledger.residual.momentum:length(), 1e-5 * ledger.gravity.momentum:length())
  end)

  it("gets a shorter step if it makes the nodes fast", function()
    local sim <close> = scenes.tank(2, { gravity = { 0, 0 } })
    sim:add { positions = { { 0.1, 0.5 } }, material = sim:material { model = "dust" } }
    sim.grid:kernel { "void update(inout Node n) { n.velocity.x = 50.0; }", when = "substep" }
    sim:advance(0.01)
    assert.array_near({ { 0.6, 0.5 } }, sim:read "position", 1e-5)
  end)

  it("refuses NaN, and a change of mass", function()
    local sim <close> = scenes.puddle()
    refuses("there is no grid", function() sim.grid:kernel "void update(inout Node n) {}" end)
    sim:p2g()
    refuses(
      "NaN",
      function() sim.grid:kernel "void update(inout Node n) { n.velocity.x = sqrt(-n.mass); }" end
    )
    refuses(
      "only be read",
      function() sim.grid:kernel "void update(inout Node n) { n.mass *= 2; }" end
    )
    assert.vector_near({ 0, 0 }, sim.grid:totals().momentum, 0)
  end)
end)
