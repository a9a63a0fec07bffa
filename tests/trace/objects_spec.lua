local mpm = require "mpmrt"
local refuses = require "support.refuses"
local traced = require "support.traced"

describe("Lua in the step", function()
  local SQUARE = { min = { 0, 0 }, max = { 1, 1 } }

  for dimension = 2, 3 do
    it("swings a particle on a spring in " .. dimension .. "D, with live parameters", function()
      local function at(x, rest) return { x, rest, dimension == 3 and rest or nil } end
      local domain = { min = at(0, 0), max = at(1, 1) }
      local sim <close> =
        mpm.simulation { domain = domain, dx = 0.125, dt = 1e-3, gravity = at(0, 0) }
      sim:add { positions = { at(0.6, 0.5) }, material = sim:material { model = "dust" } }
      local spring = sim:force {
        params = { t = 1, anchor = at(0.5, 0.5), on = false },
        acceleration = function(x, v, _, p)
          if not p.on then return 0 * v end
          return p.t * (p.anchor - x)
        end,
      }
      spring.t, spring.on = 400, true
      sim:advance(math.pi / 20)
      assert.near(0.4, sim:read("position"):get(1), 1e-4)
      assert.matches("vecd acceleration", spring.glsl)
    end)
  end

  it("runs a kernel over nodes in each substep", function()
    local sim <close> =
      mpm.simulation { domain = SQUARE, dx = 0.125, dt = 1e-3, gravity = { 0, 0 } }
    local dust = sim:material { model = "dust" }
    sim:add { positions = { { 0.5, 0.5 } }, material = dust, velocity = { 1, 0 } }
    sim.grid:kernel {
      when = "substep",
      params = { rate = 10 },
      update = function(node, p) node.velocity = (1 - p.rate * p.dt) * node.velocity end,
    }
    sim:step(10)
    assert.near(0.99 ^ 10, sim:read("velocity"):get(1), 1e-5)
  end)

  it("changes fields of each type, and swaps two", function()
    local sim <close> = traced.simulation()
    local other = sim:material "jelly"
    sim:field { name = "hits", type = "uint" }
    sim:kernel(function(p)
      if p.id == 12 then p.material = other.id end
      p.hits, p.affine = p.id % 5, mpm.matrix { 1, 2, 3, 4 }
      p.position.x, p.position.y = p.position.y, p.position.x
    end)
    assert.same({ 6 / 16, 5 / 16 }, { sim:read("position"):get(12) })
    assert.same({ 1, 2, 3, 4 }, { sim:read("affine"):get(12) })
    assert.same({ 1, other.id }, { sim:read("material"):get(11), sim:read("material"):get(12) })
    assert.equal(2, sim:read("hits"):get(12))
  end)

  it("makes a shape of a distance", function()
    local sim <close> = mpm.simulation { domain = SQUARE, dx = 0.05 }
    local function ring(x) return math.abs((x - { 0.5, 0.5 }):length() - 0.3) - 0.1 end
    local shape = mpm.sdf { distance = ring, min = SQUARE.min, max = SQUARE.max }
    sim:add { shape = shape, material = sim:material { model = "dust", density = 1 } }
    assert.near(math.pi * (0.4 ^ 2 - 0.2 ^ 2), sim:totals().mass, 1e-3)
    assert.matches("distance_to", shape.glsl)
  end)

  it("takes its code in one way", function()
    local sim <close> = traced.simulation()
    refuses("give either the function acceleration or kind", function()
      sim:force { kind = "wind", acceleration = function(x) return x end }
    end)
    refuses("update must be a function", function() sim:kernel { update = 3 } end)
  end)
end)

describe("a matrix", function()
  it("has the algebra of one", function()
    local m = mpm.matrix { { 2, 0, 1 }, { 1, 3, 0 }, { 0, 1, 4 } }
    assert.same({ 25, 9, 1 }, { m:determinant(), m:trace(), m:transpose()[3][1] })
    assert.is_true(m * mpm.vector { 1, 2, 3 } == mpm.vector { 5, 7, 14 })
    assert.is_true(m * mpm.identity - 2 * m == -m)
    assert.same({ 2, 0, 1, 1, 3, 0, 0, 1, 4 }, m:list())
    local left = m * m:inverse() - mpm.identity
    assert.near(0, left:dot(left), 1e-28)
    refuses("equal sizes", function() local _ = m + mpm.matrix { 1, 2, 3, 4 } end)
    refuses("cannot be changed", function() mpm.identity[1][2] = 1 end)
  end)

  it("has an SVD of rotations, even if it is singular or inverted", function()
    math.randomseed(1)
    local cases =
      { { 0, 0, 0 }, { 1, 1, -1 }, { 1, 2, 3 }, { 1, 2, 3, 2, 4, 6, 3, 6, 9 }, { 0, 0 } }
    for i = 6, 60 do
      cases[i] = {}
      for n = 1, i % 2 == 0 and 4 or 9 do
        cases[i][n] = math.random(-3, 3)
      end
    end
    for _, entries in ipairs(cases) do
      local m = mpm.matrix(entries)
      local U, sizes, V = m:svd()
      local left, turn = U * mpm.matrix(sizes) * V:transpose() - m, U * U:transpose() - mpm.identity
      assert.near(0, left:dot(left) + turn:dot(turn), 1e-24)
      assert.near(2, U:determinant() + V:determinant(), 1e-12)
      assert.is_true(sizes[1] >= math.abs(sizes[2]) - 1e-12)
      assert.is_true(math.abs(sizes[2]) >= math.abs(sizes[3] or 0) - 1e-12)
    end
  end)
end)
