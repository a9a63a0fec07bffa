local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"
require "mpmrt.spec"

local G = 9.81

local function room(dimension, settings)
  settings = settings or {}
  settings.dx = settings.dx or 0.05
  return scenes.tank(dimension, settings)
end

local function space(dimension)
  return room(dimension, { gravity = { 0, 0, dimension == 3 and 0 or nil }, walls = "open" })
end

local function fill(net, field, row)
  local rows = {}
  for i = 1, net.count do
    rows[i] = row
  end
  net:write(field, rows)
end

local function lowest(holder)
  local positions, least = holder:read "position", math.huge
  for i = 1, #positions do
    least = math.min(least, (select(2, positions:get(i))))
  end
  return least
end

describe("a rope", function()
  it("is stretched by a body that it holds, as its compliance says", function()
    local sim <close> = room(2)
    local shape = mpm.box { min = { 0.45, 0.3 }, max = { 0.55, 0.4 } }
    local body = sim:collider { shape = shape, density = 10 }
    local rope = sim:rope {
      from = { 0.5, 0.9 },
      to = { 0.5, 0.4 },
      pins = { { 0.5, 0.9 } },
      stretch_compliance = 0.01,
      damping = 100,
    }
    rope:pin { at = { { 0.5, 0.4 } }, collider = body }
    sim:advance(0.8)
    sim:advance(0.05)
    local stretch = 0.01 * 0.5 * G * (0.1 + 0.05 / 2)
    assert.near(stretch, 0.35 - body.position.y, 0.02 * stretch)
    assert.near(-G * 0.15, select(2, rope:read("pin_force"):get(1)), 0.01)
    assert.near(G * 0.1, body.force.y, 0.01)
    body:remove()
    sim:step(3)
    assert.equal(0, rope:read("pinned"):get(rope.count))
  end)

  it("swings a body round without gravity, and gives it no energy", function()
    local sim <close> = space(2)
    local body =
      sim:collider { shape = mpm.sphere { center = { 0.8, 0.5 }, radius = 0.05 }, density = 20 }
    local rope =
      sim:rope { from = { 0.5, 0.5 }, to = { 0.75, 0.5 }, pins = { 0.5, 0.5 }, density = 0.01 }
    rope:pin { at = { 0.75, 0.5 }, collider = body }
    body.velocity, body.angular_velocity = { 0, 0.3 }, 1
    sim:advance(0.25)
    assert.vector_near({ -0.3 * math.sin(0.25), 0.3 * math.cos(0.25) }, body.velocity, 0.005)
  end)

  it("droops from a clamp as a beam does", function()
    local sim <close> = room(3)
    local rope = sim:rope {
      from = { 0.19, 0.5, 0.5 },
      to = { 0.51, 0.5, 0.5 },
      spacing = 0.02,
      pins = mpm.box { min = { 0, 0, 0 }, max = { 0.21, 1, 1 } },
      bend_compliance = 10,
      damping = 70,
    }
    sim:advance(0.3)
    local droop = 0.1 * G * 0.31 ^ 4 * 10 / 8 -- the clamp acts from between its two knots
    assert.near(droop, 0.5 - lowest(rope), 0.08 * droop)
  end)

  it("tears where it is strained most", function()
    local sim <close> = room(2)
    local rope = sim:rope { from = { 0.5, 0.9 }, to = { 0.5, 0.5 }, pins = { { 0.5, 0.9 } } }
    rope.tear_strain = 1e-3 * 0.04 * G * 2.5
    sim:advance(0.03)
    assert.equal(0, rope:totals().torn)
    rope.tear_strain = 1e-3 * 0.04 * G * 0.5
    sim:advance(0.1)
    assert.is_true(rope:totals().torn > 0 and lowest(rope) < 0.47)
    assert.near(-G * 0.0025, rope:totals().pin_force.y, 0.03)
  end)

  it("slides down a slope as Coulomb's friction says", function()
    local sim <close> = room(2, { gravity = { 5, -8 } })
    local floor = mpm.box { min = { -1, 0 }, max = { 2, 0.2 } }
    local ground = sim:collider { shape = floor, friction = 0.25 }
    local rope = sim:rope { from = { 0.1, 0.2125 }, to = { 0.3, 0.2125 } }
    sim:advance(0.2)
    assert.near(0.02 * (5 - 0.25 * 8) * 0.2, rope:totals().momentum.x, 1e-4)
    assert.vector_near({ 0.02 * 2, -0.02 * 8 }, ground.force, 2e-3)
  end)

  it("lies on another, which bears both", function()
    local sim <close> = room(3)
    local ends = { { 0.2, 0.5, 0.5 }, { 0.8, 0.5, 0.5 } }
    local line = sim:rope { points = ends, pins = ends, damping = 20 }
    local other = sim:rope { from = { 0.52, 0.56, 0.3 }, to = { 0.52, 0.56, 0.7 }, damping = 20 }
    sim:advance(0.6)
    assert.near(-0.1 * G, line:totals().pin_force.y, 0.005 * G)
    assert.is_true(lowest(other) > 0.25)
    line:remove()
    sim:advance(0.3)
    assert.near(-G / 20, other:totals().momentum.y / 0.04, 0.02) -- it falls against its damping
  end)
end)

describe("a cloth", function()
  it("hangs with the stretch of its own weight, as a sheet or a mesh", function()
    local sim <close> = room(3)
    local top = mpm.box { min = { 0, 0.9, 0 }, max = { 1, 1, 1 } }
    local sheet = sim:cloth {
      from = { 0.3, 0.9, 0.2 },
      to = { 0.7, 0.9, 0.2 },
      across = { 0, -0.3, 0 },
      pins = top,
      stretch_compliance = 0.01,
      damping = 150,
    }
    local vertices = { { 0.3, 0.9, 0.8 }, { 0.4, 0.9, 0.8 }, { 0.4, 0.8, 0.8 }, { 0.3, 0.8, 0.8 } }
    local mesh = mpm.mesh { vertices = vertices, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } }
    local patch = sim:cloth { shape = mesh, pins = top, damping = 150 }
    sim:advance(0.5)
    local sag = 0.01 * 0.3 * G * 0.3 ^ 2 / 3
    assert.near(sag, 0.75 - sheet:totals().center_of_mass.y, 0.05 * sag)
    assert.near(-0.3 * 0.01 * G, patch:totals().pin_force.y, 1e-4)
  end)

  it("is carried along by the air, which loses what it gains", function()
    local sim <close> = space(3)
    local air = sim:air { dx = 0.125, wind = { 0, 0, 1 } }
    local cloth =
      sim:cloth { from = { 0.4, 0.4, 0.5 }, to = { 0.6, 0.4, 0.5 }, across = { 0, 0.2, 0 } }
    local before = air:totals().momentum.z
    sim:step()
    local gained = cloth:totals().momentum.z
    assert.is_true(gained > 0)
    assert.near(before - gained, air:totals().momentum.z, 0.05 * gained)
  end)
end)

describe("a soft body", function()
  for dimension = 2, 3 do
    it(("settles on the floor as its compliance says, in %dD"):format(dimension), function()
      local sim <close> = room(dimension, { walls = "slip" })
      local min, max = { 0.4, 0.0125, 0.4 }, { 0.6, 0.2125, 0.6 }
      min[dimension + 1], max[dimension + 1] = nil, nil
      local shape = mpm.box { min = min, max = max }
      local body = sim:soft_body { shape = shape, volume_compliance = 1e3, damping = 100 }
      sim:advance(0.3)
      local sag = 2e-5 * 1000 * G * 0.2 ^ 2 / 3
      assert.near(1000 * 0.2 ^ dimension, body:totals().mass, 1e-4)
      assert.near(sag, 0.1125 - body:totals().center_of_mass.y, 0.3 * sag)
    end)
  end
end)

describe("a net and material", function()
  local function collision()
    local sim = space(2)
    local ball = mpm.sphere { center = { 0.3, 0.5 }, radius = 0.1 }
    sim:add { shape = ball, material = sim:material "jelly", velocity = { 1, 0 } }
    local block = sim:soft_body { shape = mpm.box { min = { 0.48, 0.45 }, max = { 0.63, 0.6 } } }
    return sim, block
  end

  it("keep their momentum when they collide, however the time is cut", function()
    local sim <close>, block = collision()
    local before = sim:totals().momentum
    for frame = 1, 30 do
      sim:advance(0.001 * (frame % 7 + 1))
    end
    local passed = block:totals().momentum
    assert.is_true(passed.x > 0.3 * before.x)
    assert.vector_near(before, sim:totals().momentum + passed, 1e-4 * before.x)
    assert.vector_near(-passed, sim:ledger().forces.momentum, 1e-4 * before.x)
  end)

  it("repeat, and resume within a coupling interval, to the bit", function()
    local function state(sim, block)
      return { sim:hash(), block:totals().momentum, block:totals().center_of_mass }
    end
    local folder <close> = shell.folder()
    local whole <close>, block = collision()
    fill(block, "velocity", { -1, 0 })
    whole:step(41)
    whole:save(folder / "a.mpm")
    local snapshot = whole:snapshot()
    whole:step(30)
    local expected = state(whole, block)
    assert.is_true(expected[2].x > -0.99 * block:totals().mass)
    whole:restore(snapshot)
    for _ = 1, 30 do
      whole:step()
    end
    assert.same(expected, state(whole, block))
    local resumed <close>, other = collision()
    resumed:restore(folder / "a.mpm")
    resumed:step(30)
    assert.same(expected, state(resumed, other))
  end)

  it("meet in intervals of three substeps if the net is coarse, as in far shorter ones", function()
    local function fall(dt)
      local sim <close> = room(2, { dx = 0.02, dt = dt })
      local ends = { { 0.1, 0.4 }, { 0.9, 0.4 } }
      sim:rope { points = ends, pins = ends, spacing = 0.04, density = 2, damping = 60 }
      local ball = mpm.sphere { center = { 0.5, 0.53 }, radius = 0.07 }
      sim:add { shape = ball, material = sim:material "jelly" }
      sim:advance(0.3)
      return 0.53 - sim:totals().center_of_mass.y
    end
    local converged = fall(1e-4)
    assert.is_true(converged < 0.8 * G * 0.3 ^ 2 / 2) -- the rope has caught it
    assert.near(converged, fall(nil), 0.02 * converged)
  end)

  it("part when the net is removed", function()
    local sim <close>, block = collision()
    sim:advance(0.05)
    block:remove()
    local before = sim:totals().momentum
    sim:rope { from = { 0.1, 0.9 }, to = { 0.3, 0.9 } }
    sim:advance(0.02)
    assert.vector_near(before, sim:totals().momentum, 1e-4)
  end)
end)

describe("a net", function()
  it("is exported with its triangles", function()
    local sim <close> = room(3)
    local folder <close> = shell.folder()
    local cloth = sim:cloth { from = { 0, 0.5, 0 }, to = { 0.2, 0.5, 0 }, across = { 0, 0, 0.1 } }
    cloth:export(folder / "a.ply")
    local file <close> = assert(io.open(folder / "a.ply"))
    assert.matches("element vertex 15.*element face 16", file:read "a")
  end)

  it("is refused with the reason", function()
    local sim <close> = room(3)
    local from, to = { 0.2, 0.5, 0.5 }, { 0.8, 0.5, 0.5 }
    local function cloth(settings)
      settings.from, settings.to = from, to
      return function() sim:cloth(settings) end
    end
    local across = { 0, 0.2, 0 }
    refuses("pin 2 is outside the cloth", cloth { across = across, pins = { from, { 0, 0, 0 } } })
    refuses("degenerate", cloth { across = { 0.1, 0, 0 } })
    refuses("beyond the wall ymax", cloth { across = { 0, 0.6, 0 } })
    refuses("from, to and across", cloth {})
    refuses("knots, and it may have", cloth { across = across, spacing = 1e-5 })
    refuses("are the same", function() sim:rope { from = from, to = from } end)
    refuses(
      "must be a mesh",
      function() sim:cloth { shape = mpm.box { min = from, max = { 1, 1, 1 } } } end
    )
    local liquid <close> = room(3, { solver = "sph" })
    refuses("needs the solver 'mpm'", function() liquid:rope { from = from, to = to } end)
    assert.equal(1, sim:rope({ from = from, to = to }).id)
  end)
end)
