-- Times a demo: mpmrt tools/time_demo.lua -- NAME [SHARE]. It prints the seconds until the first
-- frame is drawn at 1280x720, and then the wall time of stepping through that share of the demo.
local mpm = require "mpmrt"

local began, name = mpm.now(), assert(arg[1], "name a demo")
local share = tonumber(arg[2] or mpm.info().software and 0 or 1)
assert(share and share >= 0 and share <= 1, "the share of the demo to time must be from 0 to 1")

---Stands in for sim:run.
---@param sim mpmrt.Simulation
---@param settings mpmrt.RunSettings
local function time_run(sim, settings)
  local fps, view, path = settings.fps or 60, settings.view or {}, mpm.output "frame.png"
  local on_frame = settings.on_frame or function() end
  view.width, view.height = 1280, 720
  sim:compile(view)
  sim:advance(1 / fps)
  on_frame(1)
  sim:render(path, view)
  local started, time, steps = mpm.now(), sim.time, sim.steps
  for frame = 2, math.max(math.floor(share * settings.duration * fps), 2) do
    sim:advance(1 / fps)
    on_frame(frame)
  end
  local spent = mpm.now() - started
  local row = "%-18s %8d particles; first frame %5.2f s; %7.3f s for each simulated second,"
    .. " to %.4g s; %.3f ms a substep"
  local rate, each = spent / (sim.time - time), 1e3 * spent / (sim.steps - steps)
  print(row:format(name, sim.count, started - began, rate, sim.time, each))
  os.remove(path)
  os.exit(true)
end

local file <close> = assert(io.open("scenes/" .. name .. ".lua"))
local text = file:read("a"):gsub("sim:run (%b{})", ";(...)(sim, %1)")
assert(load(text, "@" .. name))(time_run)
