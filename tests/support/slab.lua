-- Scenes of heat, in a strip 1 m long. They share their shaders, as far as they can.
local mpm = require "mpmrt"

local slab = { AREA = 0.125 }

function slab.sim(settings)
  local all =
    { domain = { min = { 0, 0 }, max = { 1, slab.AREA } }, dx = 1 / 32, gravity = { 0, 0 } }
  for key, value in pairs(settings or {}) do
    all[key] = value
  end
  return mpm.simulation(all)
end

function slab.part(from, to) return mpm.box { min = { from, -1 }, max = { to, 1 } } end

-- Dust of 1000 kg/m^3 and 1000 J/(kg K), unless `values` says otherwise.
function slab.material(sim, values)
  local all = { model = "dust" }
  for key, value in pairs(values or {}) do
    all[key] = value
  end
  return sim:material(all)
end

function slab.add(sim, from, to, temperature, values)
  local material = slab.material(sim, values)
  sim:add { shape = slab.part(from, to), material = material, temperature = temperature }
  return material
end

function slab.share_of(sim, material)
  local count = sim:totals({ material = material }).count
  return count / sim.count
end

return slab
