-- --export and --video: what is written for each frame, in the background. Frames are counted
-- across a script's runs, so that a later one overwrites none.
local Series = require "mpmrt.series"
local core = require "mpmrt.core"
local files = require "mpmrt.files"
local options = require "mpmrt.options"
local parts = require "mpmrt.parts"
local video = require "mpmrt.video"

local frames = { FORMATS = { "png", "vtu", "npz", "ply", "csv" } }

local count, fps = 0, 60

---@type table<string, mpmrt.PvdSeries>
local series = {}

function frames.reset()
  count, series = 0, {}
end

---@param folder string within --out
---@param format string
---@return string
local function path_in(folder, format)
  return ("%s/%sframe_%04d.%s"):format(options.out, folder, count, format)
end

---@param folder string
---@param time number
---@return mpmrt.PvdSeries
local function list(folder, time)
  series[folder] = series[folder] or Series.new(("%s/%sframes.pvd"):format(options.out, folder))
  series[folder]:add(time, path_in(folder, "vtu"))
  return series[folder]
end

---Counts the frames that were written before a run was resumed.
---@param times number[]
---@param rate number
---@param sim mpmrt.Simulation
function frames.pass_over(times, rate, sim)
  local folders = { "", "colliders/", "air/" }
  for _, net in ipairs(parts.of(sim).nets) do
    folders[#folders + 1] = ("net_%d/"):format(net.id)
  end
  fps = rate
  for _, time in ipairs(times) do
    count = count + 1
    for _, folder in ipairs(folders) do
      if files.exists(path_in(folder, "vtu")) then list(folder, time) end
    end
  end
end

---@param sim mpmrt.Simulation
local function write_colliders(sim)
  local formats = options.export
  if not (formats.vtu or formats.ply) or #parts.of(sim).colliders == 0 then return end
  local surface <close> = sim:surface { colliders = true }
  for _, format in ipairs { "vtu", "ply" } do
    if formats[format] then surface:export(path_in("colliders/", format), { background = true }) end
  end
  if formats.vtu then list("colliders/", sim.time):write() end
end

---@param part mpmrt.Air|mpmrt.Net
---@param folder string
---@param time number
local function write_part(part, folder, time)
  for _, format in ipairs(frames.FORMATS) do
    if options.export[format] and format ~= "png" then
      part:export(path_in(folder, format), { background = true })
    end
  end
  if options.export.vtu then list(folder, time):write() end
end

---@param sim mpmrt.Simulation
---@param view mpmrt.View?
function frames.write(sim, view)
  count = count + 1
  local picture = { background = true }
  for key, value in pairs(view or {}) do
    picture[key] = value
  end
  if options.video then sim:render(video.frame_path(count), picture) end
  for _, format in ipairs(frames.FORMATS) do
    if options.export[format] and format == "png" then
      sim:render(path_in("", format), picture)
    elseif options.export[format] then
      sim:export(path_in("", format), { fields = options.fields, background = true })
    end
  end
  if options.export.vtu then list("", sim.time):write() end
  write_colliders(sim)
  for _, air in ipairs(parts.of(sim).airs) do
    write_part(air, "air/", sim.time)
  end
  for _, net in ipairs(parts.of(sim).nets) do
    write_part(net, ("net_%d/"):format(net.id), sim.time)
  end
end

---When the script has ended, also by an error or Ctrl-C.
function frames.finish()
  core.flush()
  if not options.video or count == 0 then return end
  video.encode(count, fps, options.checkpoint ~= nil)
  if not options.quiet then
    io.stderr:write(("wrote %d frames to %s\n"):format(count, options.video))
  end
  count = 0
end

return frames
