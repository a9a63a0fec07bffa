-- Times a scene's frames, each advanced and drawn at 1280x720: mpmrt tools/time_frames.lua -- NAME.
local mpm = require "mpmrt"

local name = assert(arg[1], "name a scene")
local path = mpm.output "frame.png"

local function time_frames(sim, settings)
  local fps, view, times = settings.fps or 60, settings.view or {}, {}
  view.width, view.height, view.background = 1280, 720, true
  for frame = 1, mpm.info().software and 2 or math.floor(settings.duration * fps) do
    local started = mpm.now()
    sim:advance(1 / fps)
    sim:render(path, view)
    times[frame] = 1e3 * (mpm.now() - started)
    mpm.flush()
  end
  table.sort(times)
  local median, ninetieth = times[#times // 2 + 1], times[#times * 9 // 10 + 1]
  print(
    ("%s, %d particles: median %.1f ms, 90%% under %.1f"):format(name, sim.count, median, ninetieth)
  )
  os.remove(path)
end

local file <close> = assert(io.open("scenes/" .. name .. ".lua"))
local text = file:read("a"):gsub("sim:run (%b{})", ";(...)(sim, %1)")
assert(load(text, "@" .. name))(time_frames)
