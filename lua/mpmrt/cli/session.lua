-- What the mpmrt program does before and after a script. Before, it starts the recording that the
-- options need. After, it finishes the output and checks that every option had an effect.
local call_log = require "mpmrt.resume.call_log"
local check = require "mpmrt.base.check"
local checkpoint_files = require "mpmrt.resume.checkpoint_files"
local frames = require "mpmrt.output.frames"
local mpm = require "mpmrt"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local profiles = require "mpmrt.cli.profiles"
local random = require "mpmrt.script.random"
local script = require "mpmrt.script"
local series = require "mpmrt.output.series"
local timers = require "mpmrt.resume.timers"
local usage = require "mpmrt.base.usage"
local video = require "mpmrt.output.video"

local session = {}

local RUN_OPTIONS = { "export", "video", "checkpoint", "resume", "duration", "frames" }
local RESUME_OPTIONS = { checkpoint = true, resume = true }

function session.begin()
  options.is_resumable = options.checkpoint ~= nil or options.resume == true
  random.begin()
  if options.profile then profiles.watch() end
  if options.video then video.check_ffmpeg() end
  if options.is_resumable or options.swept then script.watch_reading() end
  if options.is_resumable then
    call_log.watch(mpm)
    timers.watch(mpm)
  end
  checkpoint_files.look_ahead()
end

---@return string? complaint about an option that had no effect
local function find_unused_option()
  local record, unused = output.record, {}
  for _, name in ipairs(#record.film == 0 and RUN_OPTIONS or {}) do
    local is_given = options[name] and (name ~= "export" or next(options.export))
    local is_met = options.swept and RESUME_OPTIONS[name] -- a sweep itself always resumes
    if is_given and not is_met then table.insert(unused, "--" .. name) end
  end
  if #unused > 0 then
    local message = "%s had no effect: only sim:run obeys %s, and the script never called it"
    return message:format(table.concat(unused, ", "), #unused > 1 and "them" or "it")
  end
  for _, format in ipairs(check.sorted_keys(options.export)) do
    if not record.formats[format] then
      return ("--export %s wrote nothing: there was no frame to take"):format(format)
    end
  end
  if options.video and video.count(record.film) == 0 then
    return "--video wrote nothing: there was no frame to take"
  end
  if options.profile and not profiles.print() and not output.is_resumed then
    return "--profile has nothing to print: the script took no substep"
  end
end

---Fails if an option had no effect. Call it after a script has ended without an error.
function session.check_options()
  if #output.record.film > 0 then series.catch_up() end
  local complaint = find_unused_option()
  if not complaint then return end
  if not options.swept then usage.fail(complaint) end
  -- A case fails by itself and keeps its results, since other cases may obey the option.
  error(complaint, 0)
end

session.finish = frames.finish

return session
