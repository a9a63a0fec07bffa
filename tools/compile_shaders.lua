-- Makes the runtime assemble every shader, with its switches off and on, for make lint to check.
local mpm = require "mpmrt"

mpm.model {
  name = "aging",
  glsl = [[
    STATE(age, 0, "s", "")
    mat3 kirchhoff_stress(Params m, inout Point p) { p.age += p.dt; return mat3(0.0); }
    float wave_speed(Params m, Point p) { return 0.0; }
  ]],
}

---@param sim mpmrt.Simulation
---@param point number[]
local function add_forces(sim, point)
  local glsl = "float distance_to(vecd x) { return x.y; }"
  local shape = mpm.sphere { center = point, radius = 1 }
    + mpm.points { positions = { point }, radius = 0.1 }
    + mpm.sdf { glsl = glsl, min = point, max = mpm.vector(point) * 2 }
  sim:totals { shape = shape }
  sim:force { kind = "uniform", acceleration = point, shape = shape }
  sim:force { kind = "wind" }
  sim:force { kind = "attractor", center = point, strength = 1 }
  sim:force { kind = "vortex", center = point, strength = 1 }
  sim:force { kind = "turbulence", size = 1, strength = 1 }
  sim:force { kind = "load", total = point }
end

---@param sim mpmrt.Simulation
---@param point number[]
local function add_contacts(sim, point)
  local ball = mpm.sphere { center = point, radius = 0.1 }
  sim:collider { shape = ball:shell(0.001), density = 1 }
  local dust = sim:material { model = "dust" }
  assert(sim:emitter({ shape = ball, material = dust, velocity = point }).flow)
end

---@param sim mpmrt.Simulation
---@param point number[]
local function add_liquids(sim, point)
  local function one() return 1 end
  sim:add { positions = { point }, material = sim:material "toothpaste" }
  sim:add {
    positions = { point },
    material = sim:material "mercury",
    vary = {
      density = one,
      max_speed = one,
      surface_tension = one,
      color = function() return { 1, 1, 1 } end,
    },
  }
end

---@param sim mpmrt.Simulation
---@param point number[]
local function add_heat(sim, point)
  local function one() return 1 end
  local vary =
    { conductivity = one, heat_capacity = one, fracture_energy = one, fracture_stress = one }
  local wax = sim:material { "wax", thermal_expansion = 1e-4, fracture_energy = 1 }
  sim:add { positions = { point }, material = wax, vary = vary }
  sim:add {
    positions = { point },
    material = sim:material { model = "dust", explosive_energy = 1, buoyancy = 1 },
  }
  sim:heater { shape = mpm.sphere { center = point, radius = 1 }, power = 1 }
  sim.emissivity = 1
end

---@param sim mpmrt.Simulation
---@param point number[]
local function add_fields(sim, point)
  sim:air { dx = 0.25, sides = "wall" }
  sim:add { positions = { point }, material = sim:material { model = "elastic", remanence = 1 } }
  local ball = mpm.sphere { center = point, radius = 0.01 }
  assert(sim:magnet({ shape = ball, magnetisation = point, solid = false }).force)
end

---@param dimension integer
---@param everything boolean
local function exercise(dimension, everything)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation {
    domain = { min = at(0), max = at(1) },
    walls = everything and { "open", xmin = "periodic", xmax = "periodic" } or "slip",
    transfer = everything and "asflip" or "apic",
    kernel = everything and (dimension == 2 and "cubic" or "linear") or "quadratic",
  }
  local models = everything and { "dust", "fluid", "elastic", "neo_hookean", "aging" } or { "dust" }
  for i, model in ipairs(models) do
    sim:add {
      positions = { at(1 / i) },
      velocity = at(1),
      separate = everything and i == 1,
      masses = everything and { 1e-3 ^ i } or nil,
      material = sim:material { model = model },
    }
  end
  if everything then
    add_liquids(sim, at(0.1))
    add_forces(sim, at(1e-20))
    add_contacts(sim, at(0.7))
    add_heat(sim, at(0.3))
    add_fields(sim, at(0.4))
  end
  sim:kernel { "void update(inout Particle p) { p.velocity *= 0.99; }", when = "substep" }
  sim.grid:kernel { "void update(inout Node n) { n.velocity *= 0.99; }", when = "substep" }
  sim:p2g()
  sim.grid:kernel "void update(inout Node n) {}"
  sim:g2p()
  sim:kernel "void update(inout Particle p) { p.velocity = p.pressure * p.acceleration * 0.0; }"
  sim:hash()
  for _, style in ipairs { "spheres", "splats", "liquid" } do
    sim:render(arg[1] .. "/picture.png", { width = 8, height = 8, style = style })
  end
  sim:pick(0, 0)
  sim:max "vecd value(Particle p) { return p.pressure * p.position; }"
  sim:sample("displacement", { at(0.5) })
  sim:probe({ particle = sim:read("id"):get(1) }):remove()
  sim:raycast { from = at(0), direction = at(1) }
  sim:step()
  sim.wall_temperature = 300
  sim:advance_heat(1e-9)
end

-- A kernel that assigns the material needs the model of each.
local function use_every_model()
  local function at(x) return { x, x, x } end
  local sim <close> = mpm.simulation { domain = { min = at(0), max = at(1) } }
  for model in pairs(mpm.models) do
    sim:material { model = model }
  end
  sim:add { positions = { at(0.5) }, material = sim:material "pine", stress = "at_rest" }
  sim:kernel "void update(inout Particle p) { p.material = p.material + uint(p.displacement.x); }"
  sim:totals { shape = mpm.sphere { center = at(0), radius = 1 } }
end

---@param solver mpmrt.Solver
---@param dimension integer
---@param everything boolean
local function exercise_liquid(solver, dimension, everything)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local has_grid = solver == "incompressible"
  local sim <close> = mpm.simulation {
    solver = solver,
    domain = { min = at(0), max = at(1) },
    dx = 0.125,
    walls = everything and { "open", xmin = "periodic", xmax = "periodic" } or "slip",
    kernel = everything and (has_grid and "cubic" or "poly6") or nil,
    transfer = everything and has_grid and "asflip" or nil,
    vorticity_confinement = everything and solver == "pbf" and 1 or nil,
  }
  sim:add { positions = { at(0.2) }, material = sim:material "water" }
  if everything then
    local syrup = sim:material { model = "fluid", viscosity = 1000 }
    sim:add { positions = { at(0.3) }, material = syrup, velocity = at(1) }
    sim:add { positions = { at(0.4) }, material = sim:material "mercury" }
    add_forces(sim, at(1e-20))
    add_contacts(sim, at(0.7))
    sim:sink { shape = mpm.sphere { center = at(0.9), radius = 0.1 } }
  end
  sim:step()
  for _, type in ipairs { "float", "uint", "vector", "matrix" } do
    sim:field { name = "a_" .. type, type = type }
  end
  sim:add({ positions = { at(0.6) }, material = sim:material "water" }):remove()
  sim:read "acceleration"
  if has_grid then
    sim:p2g()
    sim.grid:kernel "void update(inout Node n) {}"
  end
end

---@param dimension integer
local function exercise_nets(dimension)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0), max = at(1) }, dx = 0.125 }
  sim:air {}
  sim:add { positions = { at(0.1) }, material = sim:material { model = "dust" } }
  sim:rope { from = at(0.5), to = at(0.7) }
  sim:step()
  sim:collider { shape = mpm.box { min = at(0.2), max = at(0.8) }, density = 100 }
  sim:force { kind = "wind" }
  sim:advance(1e-3)
  sim:render(arg[1] .. "/picture.png", { width = 8, height = 8 })
end

---@param dimension integer
local function exercise_guest(dimension)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0), max = at(1) }, dx = 0.125 }
  sim:add { positions = { at(0.2) }, material = sim:material "jelly" }
  sim:add { positions = { at(0.3) }, material = sim:material { "water", solver = "sph" } }
  sim:step()
  sim:read "acceleration"
end

---@param dimension integer
local function exercise_channels(dimension)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0), max = at(1) }, dx = 0.125 }
  sim:add { positions = { at(0.2) }, material = sim:material { model = "dust" } }
  sim:field { name = "dye" }
  sim.grid:channel { name = "dye", scatter = function(p) return p.id % 2 * p.dye ^ 0.3 end }
  sim.grid:channel { name = "flow", scatter = function(p) return p.velocity end }
  sim.grid:kernel { when = "substep", update = function(node) node.dye = node.flow.x end }
  sim:kernel { when = "substep", update = function(p) p.dye = p.grid.dye end }
  sim:step()
end

-- All that the default transfer adds: the held grid, splitting, averaging, gaps and shifting.
---@param dimension integer
local function exercise_default_transfer(dimension)
  local function at(x) return { x, x, dimension == 3 and x or nil } end
  local sim <close> = mpm.simulation { domain = { min = at(0), max = at(1) }, dx = 0.125 }
  local ball = mpm.sphere { center = at(0.3), radius = 0.1 }
  sim:add { shape = ball, material = sim:material "steel", separate = true }
  sim:add { positions = { at(0.5) }, material = sim:material "sand" }
  sim:add { positions = { at(0.9) }, material = sim:material { "water", max_speed = 1 } }
  add_contacts(sim, at(0.7))
  sim:step(32)
  sim.gravity = at(1e4)
  sim:kernel "void update(inout Particle p) { if (p.id == 1u) p.deformation = matd(1.4); }"
  sim:step()
end

use_every_model()
for dimension = 2, 3 do
  exercise_default_transfer(dimension)
  exercise_nets(dimension)
  exercise_guest(dimension)
  exercise_channels(dimension)
  for _, everything in ipairs { false, true } do
    exercise(dimension, everything)
    for _, solver in ipairs { "sph", "pbf", "incompressible" } do
      exercise_liquid(solver, dimension, everything)
    end
  end
end

mpm.specimen "jelly"
mpm.buffer("float", 1):sort()
mpm.kernel "void main() {}"
