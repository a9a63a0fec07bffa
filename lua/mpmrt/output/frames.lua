-- --export and --video: what is written for each frame, in the background.
local Manifest = require "mpmrt.output.manifest"
local check = require "mpmrt.base.check"
local checkpoint_files = require "mpmrt.resume.checkpoint_files"
local core = require "mpmrt.core"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local params = require "mpmrt.script.params"
local parts = require "mpmrt.simulation.parts"
local series = require "mpmrt.output.series"
local video = require "mpmrt.output.video"
local warn = require "mpmrt.base.warn"

---A take is the sequence of one simulation's frames. It continues across calls of sim:run for as
---long as the simulation's clock goes forward.
---@class mpmrt.Take
---@field simulation integer
---@field folder string within --out
---@field count integer
---@field time number the time of the last frame

local frames = { FORMATS = { "png", "vtu", "npz", "ply", "csv" } }

local SUBFOLDERS = { "^colliders$", "^air$", "^net_%d+$", "^simulation_%d+$" }

---@type mpmrt.OutputRecord? the record of the script that last cleared the folder
local cleared_for

---@param sim mpmrt.Simulation
---@return mpmrt.Take?
local function take_of(sim)
  local takes, number = output.record.takes, output.number_of(sim)
  for i = #takes, 1, -1 do
    if takes[i].simulation == number then return takes[i] end
  end
end

---@param folder string within --out
---@param format string
---@return mpmrt.SeriesRecord
local function series_in(folder, format)
  local stem = ("%s/%sframe"):format(options.out, folder)
  return series.open(stem, format, format == "vtu" and stem .. "s.pvd" or nil)
end

---@param folder string
---@param is_same_scene boolean if so, the older frames in other formats still agree, and stay
---@return integer removed
local function clear(folder, is_same_scene)
  local removed, names = 0, core.list_folder(folder)
  if #names == 0 then return 0 end
  for _, name in ipairs(names) do
    for _, pattern in ipairs(SUBFOLDERS) do
      if name:find(pattern) then removed = removed + clear(folder .. "/" .. name, is_same_scene) end
    end
  end
  local own = Manifest.of(folder):remove(function(name)
    local format = name == "frames.pvd" and "vtu" or name:match "^frame_%d+%.(%a+)$"
    local is_begun = format and series.has_begun(folder .. "/frame", format)
    return format and not is_begun and (options.export[format] or not is_same_scene)
  end)
  if own > 0 and #core.list_folder(folder) == #{ ".", ".." } then core.remove_folder(folder) end
  return removed + own
end

---Removes the frames of an older run that no series of this one replaces.
local function clear_older_run()
  if cleared_for == output.record or not next(options.export) then return end
  cleared_for = output.record
  local manifest = Manifest.of(options.out)
  local is_same_scene = output.is_resumed or manifest.scene == params.scene()
  local removed = output.record.inherited and 0 or clear(options.out, is_same_scene)
  manifest:set_scene(params.scene())
  if removed > 0 and not output.is_resumed then
    local message = "removed %d files of an older run's frames from %s/\n"
    if not options.quiet then io.stderr:write(message:format(removed, options.out)) end
    checkpoint_files.outdate()
  end
end

---@param sim mpmrt.Simulation
---@param fps number
function frames.begin_run(sim, fps)
  local take, takes = take_of(sim), output.record.takes
  if not take or sim.time < take.time then
    local folder = #takes == 0 and "" or ("simulation_%d/"):format(#takes + 1)
    takes[#takes + 1] =
      { simulation = output.number_of(sim), folder = folder, count = 0, time = sim.time }
  end
  table.insert(output.record.film, { fps = fps, count = 0 })
end

---@param sim mpmrt.Simulation
---@param count integer of frames that are done
---@return mpmrt.Take
function frames.count(sim, count)
  local take, film = assert(take_of(sim)), output.record.film
  take.count, take.time = take.count + count, sim.time
  film[#film].count = film[#film].count + count
  return take
end

---Checks, before a run takes a substep, that all of its frames can be written.
---@param sim mpmrt.Simulation
---@param left integer the frames that the run has still to take
function frames.check(sim, left)
  local take = assert(take_of(sim))
  if options.video then video.check_frames(output.record.film) end
  for _, format in ipairs(check.sorted_keys(options.export)) do
    if output.record.inherited then output.record.formats[format] = true end
    if take.count > 0 and left > 0 and not output.record.formats[format] then
      warn("the resumed run had no --export %s, so that begins at frame %d", format, take.count + 1)
    end
    if left > 0 then
      series.check_room(series_in(take.folder, format), take.count + 1, take.count + 0.0 + left)
    end
  end
end

---@param sim mpmrt.Simulation
---@param view mpmrt.View?
function frames.write(sim, view)
  local take = frames.count(sim, 1)
  local picture, background = { background = true }, { background = true }
  for key, value in pairs(view or {}) do
    picture[key] = value
  end
  local _ <close> = output.within("is_numbered", true)
  if options.video then
    local path = video.last_frame_path(output.record.film)
    local replaces_older = video.count(output.record.film) == 1 and core.exists(path)
    if replaces_older then checkpoint_files.outdate() end
    sim:render(path, picture)
  end
  if not next(options.export) then return end

  local function export(object, folder, formats, settings)
    for format in formats:gmatch "%a+" do
      if options.export[format] then
        local write = format == "png" and object.render or object.export
        local own = series_in(take.folder .. folder, format)
        series.add(own, take.count, sim.time, function(path) write(object, path, settings) end)
        output.record.formats[format] = true
      end
    end
  end
  local own = parts.of(sim)
  export(sim, "", "vtu npz ply csv", { fields = options.fields, background = true })
  export(sim, "", "png", picture)
  if #own.colliders > 0 and (options.export.vtu or options.export.ply) then
    local surface <close> = sim:surface { colliders = true }
    export(surface, "colliders/", "vtu ply", background)
  end
  for _, air in ipairs(own.airs) do
    export(air, "air/", "vtu npz ply csv", background)
  end
  for _, net in ipairs(own.nets) do
    export(net, ("net_%d/"):format(net.id), "vtu npz ply csv", background)
  end
  clear_older_run()
end

---@param sim mpmrt.Simulation
---@return string
function frames.folder_of(sim) return options.out .. "/" .. assert(take_of(sim)).folder end

---Finishes the output when the script ends, even by an error or Ctrl-C. A resumed script that has
---not yet reached its checkpoint leaves the output as it is.
function frames.finish()
  core.flush()
  if output.ahead then return end
  if output.is_resumed then clear_older_run() end
  series.seal()
  if options.video then video.encode(output.record.film) end
end

return frames
