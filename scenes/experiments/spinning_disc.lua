-- A spinning elastic disc: its angular momentum under each transfer. In each substep, PIC drops
-- the affine part, a share 2 D / (R^2 / 2 + 2 D), and a blend a drops 1 - a of that.
local mpm = require "mpmrt"
local p = mpm.params { dx = 1 / 32, radius = 0.3, substeps = 200 }

local DROPPED = { pic = 1, flip = 0.05, apic = 0, aflip = 0, asflip = 0 }

local results = mpm.table { "transfer", "measured", "predicted" }
local history = mpm.table { "substep", "pic", "flip", "apic", "aflip", "asflip" }
for _, transfer in ipairs { "pic", "flip", "apic", "aflip", "asflip" } do
  local sim <close> = mpm.simulation {
    domain = { min = { -0.5, -0.5 }, max = { 0.5, 0.5 } },
    dx = p.dx,
    gravity = { 0, 0 },
    transfer = transfer,
  }
  sim:add {
    shape = mpm.sphere { center = { 0, 0 }, radius = p.radius },
    material = sim:material "jelly",
  }
  sim:kernel(function(particle)
    particle.affine = mpm.matrix { { 0, -2 }, { 2, 0 } }
    particle.velocity = particle.affine * particle.position
  end)
  local start, kept = sim:totals().angular_momentum, 1
  for _ = 1, 10 do
    sim:step(p.substeps // 10)
    kept = sim:totals().angular_momentum / start
    history:add { substep = sim.steps, [transfer] = kept }
  end
  local share = (p.dx ^ 2 / 2) / (p.radius ^ 2 / 2 + p.dx ^ 2 / 2)
  results:add { transfer, kept, (1 - DROPPED[transfer] * share) ^ sim.steps }
end
print(results)
history:plot(mpm.output "spinning_disc.png", {
  y_label = "share of the angular momentum kept",
  style = { aflip = "points", asflip = "points" },
})
