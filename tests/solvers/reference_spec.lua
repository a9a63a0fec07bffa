local reference = require "support.reference"
local scenes = require "support.scenes"

local MATERIALS = {
  { model = "dust", density = 1000 },
  {
    model = "fluid",
    density = 900,
    bulk_modulus = 2e4,
    gamma = 7,
    tensile_strength = 50,
    viscosity = 5,
  },
  { model = "elastic", density = 1100, youngs_modulus = 2e4, poisson_ratio = 0.3 },
  { model = "neo_hookean", density = 2000, youngs_modulus = 3e4, poisson_ratio = 0.4 },
}
local SHEARED =
  { [2] = { 0.95, 0.2, -0.05, 0.97 }, [3] = { 0.95, 0.2, 0, -0.05, 0.97, 0.1, 0.06, 0, 0.98 } }

-- A sheared, compressed cloud of each material in turn, across the corner of a block.
local function start(sim, dimension, materials)
  local random = scenes.random(dimension)
  local all = { positions = {}, velocities = {}, affines = {}, deformations = {}, materials = {} }
  for _, material in ipairs(materials) do
    local lists = { positions = {}, velocities = {}, affines = {} }
    for i = 1, 40 * (dimension - 1) ^ 2 // #materials do
      local x = scenes.at(dimension, 0.5) + scenes.random_list(random, dimension, 0.09)
      lists.positions[i] = x
      lists.velocities[i] = scenes.at(dimension, 4 * (x.y - 0.5), -2 * (x.y - 0.5), 0.3)
      lists.affines[i] = scenes.random_list(random, dimension * dimension, 2)
      for name, list in pairs(lists) do
        table.insert(all[name], list[i])
      end
      table.insert(all.deformations, SHEARED[dimension])
      table.insert(all.materials, material)
    end
    lists.material = sim:material(material)
    sim:add(lists)
  end
  sim:write("deformation", all.deformations)
  all.masses = sim:read("mass"):totable()
  return reference.particles(dimension, all)
end

local function compare(dimension, materials)
  local scene =
    { dimension = dimension, dx = 1 / 16, dt = 1e-3, gravity = scenes.at(dimension, 1, -9.81) }
  local sim <close> =
    scenes.tank(dimension, { dt = scene.dt, gravity = scene.gravity, volume_correction = false })
  local particles = start(sim, dimension, materials)
  for _ = 1, 20 do
    reference.step(scene, particles)
  end
  sim:step(20)
  local error, fastest =
    scenes.difference(reference.column(particles, "v", dimension), sim:read("velocity"):totable())
  assert.near(0, error, 1e-4 * fastest)
  local drift =
    scenes.difference(reference.column(particles, "x", dimension), sim:read("position"):totable())
  assert.near(0, drift, 1e-4 * fastest * sim.time)
end

describe("the MPM step, against a reference in double precision", function()
  for dimension = 2, 3 do
    for _, material in ipairs(MATERIALS) do
      it(
        ("agrees for %s in %dD"):format(material.model, dimension),
        function() compare(dimension, { material }) end
      )
    end
    it(
      ("agrees for a mix of all models in %dD"):format(dimension),
      function() compare(dimension, MATERIALS) end
    )
  end
end)
