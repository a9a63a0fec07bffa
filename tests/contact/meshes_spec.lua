local mpm = require "mpmrt"
require "mpmrt.spec"
local meshes = require "support.meshes"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local MIDDLE = mpm.vector { 0.5, 0.5, 0.5 }

local function bowl() return mpm.mesh(meshes.sphere(0.2, 12, 0.5)):translate(MIDDLE) end

describe("a mesh", function()
  it("that is open holds water, and reads its weight", function()
    local sim <close> = scenes.tank(3, { damping = 30 })
    local collider = sim:collider { shape = bowl() }
    local below = mpm.plane { point = { 0, 0.44, 0 }, normal = { 0, 1, 0 } }
    local ball = mpm.sphere { center = MIDDLE, radius = 0.2 }
    sim:add { shape = bowl() * below, material = sim:material { "water", bulk_modulus = 2e5 } }
    sim:advance(0.3)
    sim.damping = 0
    sim:advance(0.3)
    local weight = 9.81 * sim:totals().mass
    assert.same({ sim.count, 0 }, { sim:totals({ shape = ball }).count, sim:health().removed })
    assert.vector_near({ 0, -weight, 0 }, collider.force, 0.02 * weight)
  end)

  it("gets a lid as a free body, and comes to rest on terrain", function()
    local sim <close> = scenes.tank(3, { dt = 1e-3 })
    local level = { { 0.2, 0.2 }, { 0.2, 0.2 } }
    local terrain = mpm.heightfield { min = { 0, 0, 0 }, max = { 1, 1, 1 }, heights = level }
    sim:collider { shape = terrain }
    local dome =
      sim:collider { shape = bowl():rotate(180, { 1, 0, 0 }, { 0, 0.37, 0.5 }), density = 900 }
    local mass = 900 * 2 / 3 * math.pi * 0.2 ^ 3
    assert.near(mass, dome.mass, 0.03 * mass)
    sim:advance(0.3)
    assert.vector_near({ 0.5, 0.2 + 3 / 8 * 0.2, 0.5 }, dome.position, 0.1 / 16)
  end)

  it("in millimetres is refused as a collider, emitter or sink", function()
    local sim <close> = scenes.tank(3)
    local huge, water = bowl():scale(1000), sim:material "water"
    refuses(":scale", function() sim:collider { shape = huge } end)
    refuses(":scale", function() sim:sink { shape = huge } end)
    refuses(
      ":scale",
      function() sim:emitter { shape = huge, material = water, velocity = MIDDLE } end
    )
  end)
end)

describe("the manual on contact", function()
  it("has an example in which water pushes the ramp down and back", function()
    local code = shell.read("docs/contact.md"):match "```lua\n(.-)print"
    local force = assert(load(code .. "return ramp.force", "=docs/contact.md"))()
    assert.is_true(force.y < 0 and force.x < 0)
  end)
end)
