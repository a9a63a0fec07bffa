-- --checkpoint and --resume, for one call of sim:run. Each call has its own checkpoints, so that a
-- resumed script finds the state in which each earlier call ended.
local Edits = require "mpmrt.resume.edits"
local buffers = require "mpmrt.resume.buffers"
local check = require "mpmrt.base.check"
local checkpoint = require "mpmrt.simulation.checkpoint"
local checkpoint_files = require "mpmrt.resume.checkpoint_files"
local core = require "mpmrt.core"
local facts = require "mpmrt.resume.facts"
local frames = require "mpmrt.output.frames"
local inspector = require "mpmrt.simulation.inspector"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local plain = require "mpmrt.base.plain"
local random = require "mpmrt.script.random"
local reload = require "mpmrt.script.reload"
local script = require "mpmrt.script"
local series = require "mpmrt.output.series"
local tables = require "mpmrt.resume.tables"
local warn = require "mpmrt.base.warn"

local KEPT_CHECKPOINTS, MOST_CHANGES = 3, 5

---What a checkpoint keeps of a run. These field names are part of its format. Version 1 has only
---`clock` and `parameters`.
---@class mpmrt.SavedRun
---@field clock mpmrt.Clock
---@field parameters table<string, string>?
---@field scene mpmrt.SavedScene?
---@field output mpmrt.OutputRecord
---@field tables mpmrt.TablesRecord
---@field buffers table<string, string>
---@field random { state: string, is_ours: boolean }
---@field reports string[][] the results that on_frame has reported in a sweep
---@field unsaved table<string, true> the variables that on_frame has changed

---@class mpmrt.Checkpointer
---@field run mpmrt.Run
---@field number integer of the run in the script
---@field edits mpmrt.Edits?
---@field buffers table<string, string> the digests of the script's buffers when the run began
---@field reports string[][]
---@field unsaved table<string, true>
---@field last { path: string, steps: integer, frame: integer }? the last one written or read
local Checkpointer = {}
Checkpointer.__index = Checkpointer

---@param format string
---@param ... any
local function say(format, ...) io.stderr:write(format:format(...), "\n") end

---@param run mpmrt.Run
---@param number integer of the run in the script
---@return mpmrt.Checkpointer
function Checkpointer.new(run, number)
  local self = { run = run, number = number, reports = {}, unsaved = {} }
  if options.is_resumable then
    self.edits, self.buffers = Edits.new(run), buffers.digests()
    tables.begin_run()
  end
  return setmetatable(self, Checkpointer)
end

---Refuses to resume. A case of a sweep starts again instead, since nobody is there to decide.
---@param reason string
local function refuse(reason)
  if not options.swept then core.fail(reason .. "; leave out --resume to start again") end
  say("%s; the case starts again", reason)
  checkpoint_files.set_aside(checkpoint_files.list(1, math.maxinteger))
  reload.restart()
end

---@param path string
---@param changes string[]
local function refuse_changes(path, changes)
  if #changes == 0 then return end
  local listed = table.concat(changes, "; ", 1, math.min(#changes, MOST_CHANGES))
  local more = #changes > MOST_CHANGES and ("; and %d more"):format(#changes - MOST_CHANGES) or ""
  refuse(("the scene has been edited since %s was saved: %s%s"):format(path, listed, more))
end

---Warns that on_frame changed variables that the checkpoint lacks. A sweep would record the
---doubtful outcome as a result, so its case starts again.
---@param path string
---@param names table<string, true>
local function warn_of_unsaved(path, names)
  local message = "%s does not hold %s, which on_frame has changed; keep such values in sim.saved"
  message = message:format(path, table.concat(check.sorted_keys(names), ", "))
  if options.swept then refuse(message) end
  warn("%s", message)
end

---Whether this run passes through the checkpoint's time. It does not if the checkpoint's last frame
---was cut short by the end of a shorter run.
---@param path string
---@param clock mpmrt.Clock
---@return boolean
function Checkpointer:passes_through(path, clock)
  local run, begun = self.run, clock.frame + (clock.target and 1 or 0)
  if begun > run.count then
    local message = "%s is at frame %d, and the run's duration now ends at frame %d"
    refuse(message:format(path, begun, run.count))
  end
  return not clock.due or clock.due == math.min(begun / run.fps, run.duration)
end

---@param saved mpmrt.SavedRun
---@param restored table<mpmrt.Table, true>
function Checkpointer:recall_version_1(saved, restored)
  for _, name in ipairs(facts.differing(saved.parameters, options.overrides)) do
    local given = saved.parameters[name]
    warn(
      "the run that is resumed had %s; what it has saved replaces the script's values",
      given and name .. "=" .. given or "the default of " .. name
    )
  end
  output.record.inherited = self.run.sim.time
  frames.count(self.run.sim, saved.clock.frame)
  tables.mark_incomplete(restored)
end

---Restores the state outside the simulation: tables, traces, buffers, random numbers and output.
---@param saved mpmrt.SavedRun
function Checkpointer:recall(saved)
  local run, restored = self.run, {}
  plain.each_table(run.sim.saved, function(value)
    if not plain.is_results(value) then return end
    restored[value] = true
    tables.adopt(value)
  end)
  inspector.resume(run.sim, restored)
  for _, name in ipairs { "start", "frame", "target", "due" } do
    run.clock[name] = saved.clock[name]
  end
  output.is_resumed = true
  if not saved.scene then return self:recall_version_1(saved, restored) end
  output.record = saved.output
  for path in pairs(saved.scene.late) do
    script.add_input(path)
  end
  if output.record.inherited then tables.mark_incomplete(restored) end
  tables.recall(saved.tables)
  buffers.recall(saved.buffers)
  random.recall(saved.random)
  self.reports, self.unsaved = saved.reports, saved.unsaved
  if options.on_report and #saved.reports > 0 then options.on_report(saved.reports) end
end

---@param path string
---@return boolean is_resumed
---@return string? problem
function Checkpointer:try(path)
  local sim, on_resume, edits = self.run.sim, self.run.settings.on_resume, assert(self.edits)
  local is_whole, note = pcall(checkpoint.note_of, path)
  if not is_whole then return false, tostring(note) end
  local saved = note.run
  if not saved then return false, path .. " was not written by --checkpoint" end
  if saved.scene then refuse_changes(path, edits:since(saved.scene)) end
  if not self:passes_through(path, saved.clock) then return false end
  if next(saved.unsaved or {}) and not on_resume then warn_of_unsaved(path, saved.unsaved) end
  local changed_values = not saved.scene and edits:watch_values()
  plain.merge(sim.saved, note.saved)
  if on_resume then on_resume(saved.clock.frame) end
  local fits, problem = pcall(checkpoint.restore, sim, path, note)
  if not fits and on_resume then refuse(tostring(problem)) end
  if not fits then return false, problem end
  if changed_values then refuse_changes(path, changed_values()) end
  self:recall(saved)
  self.last = { path = path, steps = sim.steps, frame = saved.clock.frame }
  return true
end

function Checkpointer:resume()
  local sim, files, bad, cut_short = self.run.sim, checkpoint_files.list(self.number), {}, {}
  local own = plain.encode(sim.saved, "sim.saved")
  for _, file in ipairs(files) do
    local is_resumed, problem = self:try(file.path)
    if is_resumed then break end
    if problem then warn("%s", problem) end
    table.insert(problem and bad or cut_short, file)
  end
  if self.last then
    local _ <close> = core.c_locale()
    say("resuming from %s, at t = %.6g s", self.last.path, sim.time)
  elseif #bad > 0 then
    refuse(("no checkpoint in %s can be resumed"):format(options.out))
  else
    plain.merge(sim.saved, plain.decode(own))
    say("there is no checkpoint in %s, so the run starts from its beginning", options.out)
  end
  if not options.checkpoint then return end
  checkpoint_files.set_aside(bad)
  checkpoint_files.remove(cut_short)
end

---Resumes the run if --resume was given, and renames the checkpoints that no longer apply.
function Checkpointer:find_start()
  local run = self.run
  if options.resume then
    self:resume()
  elseif options.checkpoint then
    checkpoint_files.set_aside(checkpoint_files.list(self.number))
  end
  -- The checkpoints of later runs are valid only if this run has already ended. A run that lasts
  -- until its window is closed may have ended at any frame.
  local has_ended = self.last and (run.clock.frame >= run.count or run.count == math.maxinteger)
  local later = options.is_resumable and checkpoint_files.list(self.number + 1, math.maxinteger)
    or {}
  if not has_ended then
    options.resume = false
    checkpoint_files.set_aside(options.checkpoint and later or {})
  end
  if not (has_ended and #later > 0) then series.catch_up() end
end

---Keeps the last value of each result.
---@param rows string[][]
function Checkpointer:note_report(rows)
  for _, row in ipairs(rows) do
    local place = 1
    while self.reports[place] and self.reports[place][1] ~= row[1] do
      place = place + 1
    end
    self.reports[place] = row
  end
end

---Whether a frame gets a checkpoint. The frame before a final short one does, since a longer run
---resumes from there.
---@param frame integer
---@return boolean
function Checkpointer:is_due(frame)
  local run = self.run
  local is_next_short = frame + 1 == run.count and run.duration < run.count / run.fps
  return frame % options.checkpoint == 0 or is_next_short
end

---Saves a checkpoint, named after the last frame that was begun. A checkpoint that was not due is
---removed when the next is saved, so that an interruption leaves no trace.
---@return string path that of the last checkpoint, if nothing has happened since
function Checkpointer:save()
  local sim, clock, last = self.run.sim, self.run.clock, self.last
  if last and last.steps == sim.steps and last.frame == clock.frame then return last.path end
  local path = checkpoint_files.path(self.number, clock.frame + (clock.target and 1 or 0))
  collectgarbage() -- a table or buffer that nobody holds is not kept
  self.edits:add_changed_variables(self.unsaved)
  checkpoint.save(sim, path, {
    clock = clock,
    scene = self.edits:record(),
    output = output.record,
    tables = tables.record(),
    buffers = buffers.record(self.buffers, self.unsaved),
    random = random.record(),
    reports = self.reports,
    unsaved = self.unsaved,
  })
  self.last = { path = path, steps = sim.steps, frame = clock.frame }
  self:remove_surplus()
  return path
end

function Checkpointer:remove_surplus()
  local kept, surplus = 1, {}
  for _, file in ipairs(checkpoint_files.list(self.number)) do
    if file.path ~= self.last.path then
      kept = kept + (self:is_due(file.frame) and 1 or 0)
      if kept > KEPT_CHECKPOINTS or not self:is_due(file.frame) then table.insert(surplus, file) end
    end
  end
  checkpoint_files.remove(surplus)
end

return Checkpointer
