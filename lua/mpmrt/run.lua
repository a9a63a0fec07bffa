-- sim:run, the frame loop.
local Progress = require "mpmrt.progress"
local check = require "mpmrt.check"
local core = require "mpmrt.core"
local options = require "mpmrt.options"
local params = require "mpmrt.params"
local summary = require "mpmrt.summary"

---@class mpmrt.RunSettings
---@field duration number? s; without it, a window stays until it is closed
---@field fps number? frames per simulated second; 60 by default
---@field on_frame fun(frame: integer)? called after each frame
---@field view mpmrt.View?

local pictures = 0 -- counted across runs, so that a later one overwrites none

---@param settings mpmrt.RunSettings
local function check_settings(settings)
  check.keys("run", settings, { "duration", "fps", "on_frame", "view" })
  local duration, fps, on_frame = settings.duration, settings.fps, settings.on_frame
  local is_duration = duration == nil or check.is_finite(duration) and duration >= 0
  check.that(is_duration, "duration", "a finite number of at least 0 s", duration)
  local is_rate = fps == nil or check.is_finite(fps) and fps > 0
  check.that(is_rate, "fps", "a finite number greater than 0", fps)
  check.that(on_frame == nil or type(on_frame) == "function", "on_frame", "a function", on_frame)
  core.check_view(settings.view)
end

---The command line's limits replace the script's; of two, the earlier holds.
---@param settings mpmrt.RunSettings
---@param fps number
---@return number seconds
---@return number frames
local function length_of(settings, fps)
  local duration = options.duration or not options.frames and settings.duration or math.huge
  local frames = math.ceil(duration * fps * (1 - 1e-12))
  return duration, math.min(frames, options.frames or math.huge)
end

---@param sim mpmrt.Simulation
---@param view mpmrt.View?
local function export(sim, view)
  if options.export.png then
    pictures = pictures + 1
    sim:render(("%s/frame_%04d.png"):format(options.out, pictures), view)
  end
end

---Draws, and waits while the user pauses.
---@param window mpmrt.Window
---@return boolean is_open
local function show(window)
  repeat
    core.draw(window)
  until window.closed or not window.paused
  return not window.closed
end

---@param sim mpmrt.Simulation
---@param settings mpmrt.RunSettings
local function run_frames(sim, settings)
  local fps = settings.fps or 60
  local duration, frames = length_of(settings, fps)
  local window <close> = core.info().display and core.window(sim, settings.view) or nil
  if frames == math.huge and not window then
    core.fail "without a window, run needs a duration (or --duration or --frames)"
  end
  local count = math.tointeger(frames) or math.maxinteger
  local progress <close> = not (window or options.quiet) and Progress.new(count) or nil
  local start = sim.time
  if window and not show(window) then return end
  for frame = 1, count do
    sim:advance(math.max(start + math.min(frame / fps, duration) - sim.time, 0))
    if settings.on_frame then settings.on_frame(frame) end
    export(sim, settings.view)
    if progress then progress:update(frame, sim.time) end
    if window and not show(window) then return end
  end
end

---@param sim mpmrt.Simulation
---@param settings mpmrt.RunSettings?
return function(sim, settings)
  check.method_call(sim, "simulation")
  settings = settings or {}
  check_settings(settings)
  params.check_all_taken()
  local started, first_step, first_picture = core.now(), sim.steps, pictures
  run_frames(sim, settings)
  if options.quiet then return end
  summary.print_outcome(sim, sim.steps - first_step, core.now() - started)
  if pictures > first_picture then
    io.stderr:write(("wrote %d pictures to %s/\n"):format(pictures - first_picture, options.out))
  end
end
