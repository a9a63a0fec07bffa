-- An emitter, a sink, a rigid body, a plastic material, a force and a script with a memory.
-- tests/files/version_1.mpm is of this scene, so it must stay as it is.
local mpm = require "mpmrt"

return function(dimension)
  local function at(x, y, z) return { x, y, dimension == 3 and z or nil } end
  local sim = mpm.simulation { domain = { min = at(0, 0, 0), max = at(1, 1, 0.5) }, dx = 1 / 12 }
  local parts = { sim = sim }
  parts.clay =
    sim:material { model = "metal", youngs_modulus = 1e5, yield_stress = 500, density = 1500 }
  sim:add {
    shape = mpm.box { min = at(0.5, 0, 0), max = at(0.9, 0.25, 0.5) },
    material = parts.clay,
    vary = { yield_stress = function(position) return 300 + 500 * position.x end },
  }
  parts.tap = sim:emitter {
    shape = mpm.box { min = at(0.1, 0.4, 0.2), max = at(0.2, 0.5, 0.3) },
    material = sim:material { model = "fluid", density = 1000, bulk_modulus = 1e5 },
    velocity = at(0, -2, 0),
  }
  sim:sink { shape = mpm.box { min = at(0, 0, 0), max = at(0.1, 0.1, 0.5) } }
  parts.ball = sim:collider {
    shape = mpm.sphere { center = at(0.65, 0.42, 0.25), radius = 0.15 },
    density = 2000,
    friction = 0.4,
  }
  parts.wind = sim:force { kind = "wind", velocity = at(1, 0, 0), drag = 0.5 }
  sim.saved.gusts = {}
  function parts.on_frame(frame)
    table.insert(sim.saved.gusts, frame % 3)
    parts.wind.velocity = at(#sim.saved.gusts % 5, 0, 0)
  end
  return parts
end
