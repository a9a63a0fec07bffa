-- sim:run, the frame loop.
local Checkpointer = require "mpmrt.resume.checkpointer"
local Progress = require "mpmrt.run.progress"
local Viewer = require "mpmrt.viewer.window"
local call_log = require "mpmrt.resume.call_log"
local check = require "mpmrt.base.check"
local controls = require "mpmrt.viewer.controls"
local core = require "mpmrt.core"
local frames = require "mpmrt.output.frames"
local inspector = require "mpmrt.simulation.inspector"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local params = require "mpmrt.script.params"
local reload = require "mpmrt.script.reload"
local summary = require "mpmrt.run.summary"

---@class mpmrt.RunSettings
---@field duration number? s; without it, a window stays until it is closed
---@field fps number? frames per simulated second; 60 by default
---@field view mpmrt.View?
---@field controls mpmrt.Control[]?
---@field on_frame fun(frame: integer)? called after each frame
---@field on_resume fun(frame: integer)? called before a checkpoint is restored, with sim.saved set
---@field on_key (fun(key: string): boolean?)? true keeps the key from the window
---@field on_mouse (fun(event: mpmrt.MouseEvent): boolean?)? true keeps a press from the window

---How far a run has come. Checkpoints save it, so its field names are part of their format.
---@class mpmrt.Clock
---@field start number
---@field frame integer the last frame that is finished
---@field due number? when the latest frame that was begun ends, counted from `start`
---@field target number? the simulation's time at the end of an unfinished frame

---@class mpmrt.Run
---@field sim mpmrt.Simulation
---@field settings mpmrt.RunSettings
---@field fps number
---@field duration number
---@field count integer the frames of the whole run
---@field clock mpmrt.Clock
---@field checkpointer mpmrt.Checkpointer
---@field progress mpmrt.Progress?
---@field slice integer the substeps to take before looking at the window

local HANDLERS = { "on_frame", "on_resume", "on_key", "on_mouse" }
-- MPM plans its time step at each multiple of this many substeps (runtime/solvers/mpm/plan.h).
-- Interrupting a frame only there changes no result, not even the rounding of the ledger's sums.
local PLAN_INTERVAL = 32
local ENDLESS = 10 -- s; the assumed length of a run that lasts until its window is closed

---@param settings mpmrt.RunSettings
local function check_settings(settings)
  check.keys("run", settings, { "duration", "fps", "view", "controls", table.unpack(HANDLERS) })
  local duration, fps = settings.duration, settings.fps
  local is_duration = duration == nil or check.is_finite(duration) and duration >= 0
  check.that(is_duration, "duration", "a finite number of at least 0 s", duration)
  local is_rate = fps == nil or check.is_finite(fps) and fps > 0
  check.that(is_rate, "fps", "a finite number greater than 0", fps)
  for _, name in ipairs(HANDLERS) do
    local handler = settings[name]
    check.that(handler == nil or type(handler) == "function", name, "a function", handler)
  end
  core.check_view(settings.view)
  controls.check(settings.controls or {})
end

-----duration and --frames replace the script's duration. If both are given, the earlier end holds.
---@param sim mpmrt.Simulation
---@param settings mpmrt.RunSettings
---@return mpmrt.Run
local function plan(sim, settings)
  local fps, clock = settings.fps or 60, { start = sim.time, frame = 0 }
  local duration = options.duration or not options.frames and settings.duration or math.huge
  local count = math.min(math.ceil(duration * fps * (1 - 1e-12)), options.frames or math.huge)
  if count == math.huge and not core.info().display then
    core.fail "without a window, run needs a duration (or --duration or --frames)"
  end
  local run = {
    sim = sim,
    settings = settings,
    fps = fps,
    duration = duration,
    count = math.tointeger(count) or math.maxinteger,
    clock = clock,
    slice = 1,
  }
  run.checkpointer = Checkpointer.new(run, reload.count_run())
  return run
end

---Compiles the first frame's programs all at once. A window does that in the background, and
---without a GPU it would gain nothing.
---@param run mpmrt.Run
local function compile(run)
  local info = core.info()
  if info.display or info.software then return end
  local draws = options.video or options.export.png
  run.sim:compile(draws and (run.settings.view or {}) or nil)
end

---Has the solver plan for the whole run without stepping, so that it can warn now of a material
---that makes the run very long. One frame is too short to show that.
---@param run mpmrt.Run
local function look_ahead(run)
  local span = math.min(run.duration, run.count / run.fps)
  if run.sim.time + span == run.sim.time then return end
  core.approach(run.sim, run.sim.time + (run.count < math.maxinteger and span or ENDLESS), 0)
  compile(run)
  local _ = run.sim.dt
end

local is_locked = false

---Locks the output folder, since two processes would mix their frames and checkpoints.
local function lock_folder()
  if is_locked or not (options.checkpoint or next(options.export)) then return end
  core.make_folders_for(options.out .. "/")
  is_locked = options.program.lock_folder(options.out)
  if not is_locked then
    core.fail(("another mpmrt is writing into %s; give another --out"):format(options.out))
  end
end

---@param run mpmrt.Run
local function finish_frame(run)
  local sim, clock = run.sim, run.clock
  clock.frame, clock.target = clock.frame + 1, nil
  inspector.record(sim)
  if run.settings.on_frame then run.settings.on_frame(clock.frame) end
  frames.write(sim, run.settings.view)
  if options.checkpoint and run.checkpointer:is_due(clock.frame) then run.checkpointer:save() end
  if run.progress then run.progress:update(clock.frame, sim.time) end
end

---Advances the present frame by at most `most` substeps, or by about as many as fit in `seconds` of
---wall time. How a frame is divided does not change the results.
---@param run mpmrt.Run
---@param most integer
---@param seconds number?
local function advance(run, most, seconds)
  local sim, clock = run.sim, run.clock
  clock.due = math.min((clock.frame + 1) / run.fps, run.duration)
  clock.target = clock.target or sim.time + math.max(clock.start + clock.due - sim.time, 0)
  local started, first = core.now(), sim.steps
  core.approach(sim, clock.target, seconds and math.min(most, run.slice) or most)
  if seconds and sim.steps > first then
    local fitting = (sim.steps - first) * seconds / (core.now() - started)
    run.slice = math.floor(math.max(math.min(fitting, 4 * run.slice), 1))
  end
  if sim.time >= clock.target then finish_frame(run) end
end

---While checkpoints are on, Ctrl-C waits until the state is one that can be saved.
---@return table? release
local function hold_interrupt()
  local program = options.checkpoint and options.program
  if not program then return nil end
  program.hold_interrupt(true)
  return setmetatable({}, { __close = function() program.hold_interrupt(false) end })
end

---@param run mpmrt.Run
local function run_frames(run)
  local viewer <close> = core.info().display and Viewer.open(run) or nil
  local has_bar = not (viewer or options.quiet)
  local progress <close> = has_bar and Progress.new(run.count, run.clock.frame) or nil
  local held <close> = hold_interrupt()
  run.progress = progress
  while not (held and options.program.was_interrupted()) do
    if viewer then
      if not viewer:update(advance) then break end
    elseif run.clock.frame < run.count then
      advance(run, held and PLAN_INTERVAL - run.sim.steps % PLAN_INTERVAL or math.maxinteger)
    else
      break
    end
  end
  local path = options.checkpoint and run.checkpointer:save()
  if held and options.program.was_interrupted() then
    io.stderr:write(("\nsaved %s\n"):format(path))
    error("interrupted", 0)
  end
end

---@param sim mpmrt.Simulation
---@param settings mpmrt.RunSettings?
return function(sim, settings)
  check.method_call(sim, "simulation")
  settings = settings or {}
  check_settings(settings)
  params.check_all_taken()
  reload.end_trial(sim)
  local run = plan(sim, settings)
  local _ <close> = call_log.pause()
  lock_folder()
  look_ahead(run)
  frames.begin_run(sim, run.fps)
  run.checkpointer:find_start()
  frames.check(sim, run.count - run.clock.frame)
  local _ <close> = output.within("checkpointer", run.checkpointer)
  local started, first_step, first_frame = core.now(), sim.steps, run.clock.frame
  run_frames(run)
  core.flush()
  if options.quiet then return end
  summary.print_outcome(sim, sim.steps - first_step, core.now() - started)
  if next(options.export) then
    local written = run.clock.frame - first_frame
    io.stderr:write(("wrote %d frames to %s\n"):format(written, frames.folder_of(sim)))
  end
end
