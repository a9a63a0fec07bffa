-- The incompressible solver needs hardly more iterations on a fine grid than on a coarse one.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "pressure_solve",
  title = "The pressure solve",
  reference = "A stirred pool with a ball in it loses 1e4 of its divergence in 20 iterations.",
}

---@param particle { position: mpmrt.Vector, velocity: mpmrt.Vector }
local function stir(particle)
  local x = particle.position
  particle.velocity.x, particle.velocity.y = math.sin(9 * x.y + 5 * x.x), x.x * x.y
end

local curves = mpm.table { "cells a side", "2D", "3D" }

for _, dimension in ipairs(case:dimensions()) do
  local function at(x, y) return { x, y, dimension == 3 and x or nil } end
  for _, side in ipairs { 32, 64, 128, 256 } do
    local sim <close> = mpm.simulation {
      solver = "incompressible",
      domain = { min = at(0, 0), max = at(1, 1) },
      dx = 1 / side,
    }
    local ball = mpm.sphere { center = at(0.4, 0.3), radius = 0.17 }
    local pool = mpm.box { min = at(0, 0), max = at(1, 0.4375) } - ball
    sim:collider { shape = ball }
    sim:add { shape = pool, material = sim:material "water", per_cell = 1 }
    sim:kernel(stir)
    sim:step()
    local found, name = sim:diagnostics(), ("%dD, %d: "):format(dimension, side)
    local left = found.divergence_error / found.divergence_before
    case:absolute(name .. "share of the divergence left", left, 0, 1e-4)
    case:absolute(name .. "iterations", found.iterations, 0, 20)
    curves:add { ["cells a side"] = side, [dimension .. "D"] = found.iterations }
  end
end
case:finish(curves, { log = "x", y_label = "iterations" })
