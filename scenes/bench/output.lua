-- What pictures, exports and checkpoints cost, for a million particles of splashing water.
local mpm = require "mpmrt"
local repeats = require "lib.repeats"

local is_small = mpm.info().software
local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 2, 1, 1 } },
  dx = is_small and 0.05 or 0.01,
}
local column = mpm.box { min = { 0, 0, 0 }, max = { 0.4, 0.625, 0.5 } }
sim:add { shape = column, material = sim:material "water", jitter = 0.5 }
sim:advance(is_small and 0.1 or 0.7)

local stem, RUNS = mpm.output "bench.", 9

-- What is left to another thread has ended before the next run.
---@param what string
---@param action fun()
local function time(what, action)
  local times = {}
  for i = 1, RUNS do
    local started = mpm.now()
    action()
    times[i] = mpm.now() - started
    mpm.flush()
    sim:step()
  end
  print(("%-48s %7.1f ms"):format(what, 1e3 * repeats.median(times)))
end

print(("%d particles"):format(sim.count))
for _, style in ipairs { "spheres", "liquid", "splats" } do
  local view = { width = 1920, height = 1080, style = style, background = true }
  time(
    style .. " at 1920x1080, drawn and read back",
    function() sim:render(stem .. "png", view) end
  )
end
local settings = { fields = { "position", "velocity" }, background = true }
time("VTU of positions and velocities", function() sim:export(stem .. "vtu", settings) end)
time("a checkpoint, synced", function() sim:save(stem .. "mpm") end)
local started = mpm.now()
local triangles = sim:surface().count
print(("a surface of %d triangles: %.1f s"):format(triangles, mpm.now() - started))

for _, extension in ipairs { "png", "vtu", "mpm" } do
  os.remove(stem .. extension)
end
