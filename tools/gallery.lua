-- Draws one picture of the README's gallery: mpmrt tools/gallery.lua --duration S -- NAME.
-- Without a name, it lists those arguments for each.
local mpm = require "mpmrt"

-- Each is a scene, a time and a view.
local SHOTS = {
  { "dam_break", 1.6, { style = "liquid" } },
  { "water_drop", 0.3, { style = "liquid", elevation = 28 } },
  { "floating_boxes", 0.4, { style = "liquid", elevation = 26, azimuth = 22 } },
  { "cup", 1, { style = "liquid", azimuth = 15 } },
  { "landslide", 7, { color = "speed", azimuth = 55, elevation = 28 } },
  { "dam_break_2d", 1.3, { style = "splats" } },
}

local create, sim = mpm.simulation, nil
rawset(mpm, "simulation", function(settings)
  sim = create(settings)
  return sim
end)

for _, shot in ipairs(SHOTS) do
  local name, time, view = table.unpack(shot)
  if not arg[1] then
    print(("--duration %g -- %s"):format(time, name))
  elseif arg[1] == name then
    dofile("scenes/" .. name .. ".lua")
    view.width, view.height = 1500, 1000
    assert(sim):render(mpm.output(name .. ".png"), view)
  end
end
