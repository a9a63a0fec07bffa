local mpm = require "mpmrt"
local refuses = require "support.refuses"
local traced = require "support.traced"

describe("mpm.sampled", function()
  local SQUARE = { min = { 0, 0 }, max = { 1, 1 } }
  local function lattice(values, size)
    return mpm.sampled { min = { 0, 0 }, max = { 2, 1 }, size = size or 2, values = values }
  end

  it("interpolates, with x running fastest, and holds its edges' values beyond them", function()
    local field = lattice({ 0, 1, 4, 10, 11, 14 }, { 3, 2 })
    assert.same({ 0.5, 7.5, 14 }, { field { 0.5, 0 }, field { 1.5, 0.5 }, field { 9, 9 } })
    assert.equal(2.5, mpm.sampled { min = 1, max = 3, size = 3, values = { 1, 2, 4 } }(2.25))
  end)

  it("is the same in a kernel, in 3D too", function()
    local sim <close> = traced.simulation(3)
    local field = mpm.sampled {
      min = { -1, -2, 0 },
      max = { 2, 2, 1 },
      size = { 4, 3, 2 },
      values = function(x) return { x.x * x.y, x.z, x.x ^ 2 } end,
    }
    assert.is_true(field { 0.5, 1, 0.25 } == mpm.vector { 0.5, 0.25, 0.5 })
    traced.agrees(sim, function(v) return field(v) end)
  end)

  for _, solver in ipairs { "mpm", "sph" } do
    it("drives two forces of " .. solver .. ", which see a write", function()
      local sim <close> =
        mpm.simulation { domain = SQUARE, dx = 0.125, gravity = { 0, 0 }, solver = solver }
      sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "water" }
      local up, across = lattice { 1, 1, 1, 1 }, lattice { 2, 2, 2, 2 }
      sim:force(function(x) return { 0, up(x) } end)
      sim:force(function(x) return { across(x), 0 } end)
      sim:advance(0.01)
      up:write(function() return -4 end)
      sim:advance(0.01)
      local x, y = sim:read("velocity"):get(1)
      assert.near(0.04, x, 1e-5)
      assert.near(-0.03, y, 1e-5)
      assert.equal(-4, up { 1, 1 })
    end)
  end

  it("is copied into a shape or a model, which refuses a later write", function()
    local sim <close> = mpm.simulation { domain = SQUARE, dx = 0.125 }
    local height = mpm.sampled { min = 0, max = 1, size = 2, values = { 0.25, 0.75 } }
    local function distance(x) return x.y - height(x.x) end
    local model = mpm.model {
      name = "tabulated",
      kirchhoff_stress = function(_, point) return height(point.H:trace()) * point.H end,
      wave_speed = function() return 1 end,
    }
    local shape = mpm.sdf { distance = distance, min = SQUARE.min, max = SQUARE.max }
    sim:add { shape = shape, material = sim:material { model = model, density = 1 } }
    assert.near(0.5, sim:totals().mass, 1e-3)
    height:write { 1, 2 }
    refuses("an mpm.sampled has changed", function() sim:step() end)
  end)

  it("refuses bad values, and keeps those that it had", function()
    local field = lattice { 1, 2, 3, 4 }
    refuses("has 3 entries, but the lattice has 4 points", function() field:write { 1, 2, 3 } end)
    refuses("entry 2 of values", function() field:write { 1, 0 / 0, 3, 4 } end)
    refuses("must be a finite number", function() field:write(function(x) return x end) end)
    refuses("may hold 16777216 numbers", function() lattice(function() return 0 end, 5000) end)
    refuses("at least 2", function() lattice({ 1 }, 1) end)
    assert.equal(2.5, field { 1, 0.5 })
  end)

  it("serves four forces at a time", function()
    local sim <close>, field = traced.simulation(), lattice { 1, 2, 3, 4 }
    local function add() return sim:force(function(x) return field(x) * x end) end
    local forces = { add(), add(), add(), add() }
    refuses("may read 4 buffers or lattices between them", add)
    forces[1]:remove()
    add()
    sim:step()
  end)

  it("has a force's GLSL only read its blocks", function()
    local sim <close> = traced.simulation()
    local glsl = "buffer b { float f[]; }; vecd acceleration(vecd x, vecd v, float t) { return x; }"
    local buffers = { b = mpm.buffer("float", 1) }
    refuses("no readonly block", function() sim:force { glsl = glsl, buffers = buffers } end)
    refuses("needs a buffer", function() sim:force(glsl) end)
  end)
end)
