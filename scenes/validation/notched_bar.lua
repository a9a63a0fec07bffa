-- A bar with a notch is pulled until it breaks, at a load that does not depend on the cells.
local mpm = require "mpmrt"
local case = require("lib.case").new {
  name = "notched_bar",
  title = "A notched bar's breaking load",
  reference = "It changes by under 15% when dx is halved. Linear fracture mechanics gives "
    .. "K = 1.15 stress sqrt(pi a) for two edge notches a quarter of the width deep, and "
    .. "K^2 = E G / (1 - nu^2) at the break.",
}

local WIDTH, LENGTH, DEPTH = 0.1, 0.2, 0.025
local MODULUS, POISSON, ENERGY = 1e8, 0.2, 50
local THEORY = math.sqrt(MODULUS * ENERGY / (1 - POISSON ^ 2) / (math.pi * DEPTH)) / 1.15

-- Half of the bar's width, on a plane of symmetry. It starts with the velocity of an even stretch.
---@param dx number
---@param strength number?
---@param curves mpmrt.Table
---@param name string
---@return number stress the greatest, over the whole section
local function pull(dx, strength, curves, name)
  local speed = 0.03
  local sim <close> = case:simulation {
    domain = { min = { 0, -0.15 }, max = { 0.07, 0.15 } },
    dx = dx,
    gravity = { 0, 0 },
    walls = { xmin = "roller" },
  }
  local reach = LENGTH / 2 + 0.01
  local notch = mpm.box { min = { WIDTH / 2 - DEPTH, -dx }, max = { 1, dx } }
  sim:add {
    shape = mpm.box { min = { 0, -reach }, max = { WIDTH / 2, reach } } - notch,
    material = sim:material {
      model = "elastic",
      youngs_modulus = MODULUS,
      poisson_ratio = POISSON,
      fracture_energy = ENERGY,
      fracture_stress = strength,
    },
    velocity = function(at) return { 0, speed * math.max(math.min(2 * at.y / LENGTH, 1), -1) } end,
  }
  local grips = {}
  for i, side in ipairs { -1, 1 } do
    grips[i] = sim:collider {
      shape = mpm.plane { point = { 0, side * LENGTH / 2 }, normal = { 0, -side } },
      velocity = { 0, side * speed },
      keep_particles = true,
    }
  end
  local peak, stress = 0, 0
  while stress >= 0.3 * peak and sim.time < 0.05 do
    sim:advance(2e-4)
    stress = (grips[1].force.y - grips[2].force.y) / WIDTH
    peak = math.max(peak, stress)
    curves:add { ["stretch (mm)"] = 2000 * speed * sim.time, [name] = stress / 1000 }
  end
  return peak
end

local SIZES = case.is_high and { 5, 2.5, 1.25, 0.625 } or { 5, 2.5 }
local columns = { "stretch (mm)" }
for _, size in ipairs(SIZES) do
  table.move({ size .. " mm", size .. " mm, weak" }, 1, 2, #columns + 1, columns)
end
local curves = mpm.table(columns)
for _, strength in ipairs { false, 4e5 } do
  local coarser
  for _, size in ipairs(SIZES) do
    local name = size .. (strength and " mm, weak" or " mm")
    local peak = pull(size / 1000, strength or nil, curves, name)
    if coarser then case:relative(name .. ": against twice that dx (Pa)", peak, coarser, 0.15) end
    coarser = peak
  end
  if not strength then case:relative("the finest against theory (Pa)", coarser, THEORY, 0.15) end
end
case:finish(curves, { y_label = "stress (kPa)" })
