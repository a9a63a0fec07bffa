-- --video. The frames are kept as pictures, so that a resumed run can add to them, and ffmpeg joins
-- them when the script ends.
local command = require "mpmrt.base.command"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local warn = require "mpmrt.base.warn"

local video = {}

-- In frames a second. A film is in slow motion if even its slowest run has more than `usual`, and
-- leaves out frames of a run that would play at more than `most`.
local RATES = { mp4 = { usual = 60, most = 240 }, gif = { usual = 50, most = 50 } }

---@alias mpmrt.Film { fps: number, count: integer }[]

-- A picture of another size is fitted into the first's. ffmpeg would otherwise start its filters
-- again, and lose what a GIF's palette was waiting for.
local FIT = "scale=%d:%d:force_original_aspect_ratio=decrease:eval=frame,format=rgb24,"
  .. "pad=%d:%d:-1:-1:color=white:eval=frame"

-- H.264 in yuv420p, which every player takes, needs even sizes.
video.ENCODINGS = {
  mp4 = "-vf %s,pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -pix_fmt yuv420p -crf 18 -f mp4",
  gif = "-vf %s,split[a][b];[a]palettegen[p];[b][p]paletteuse -f gif",
}

function video.check_ffmpeg()
  if not command { "ffmpeg", "-version" } then
    core.fail "--video needs ffmpeg: install it, as with apt-get install ffmpeg"
  end
end

---@param number integer
---@return string
local function frame_path(number) return ("%s.frames/%d.png"):format(options.video, number) end

---@param film mpmrt.Film
---@return integer
function video.count(film)
  local count = 0
  for _, part in ipairs(film) do
    count = count + part.count
  end
  return count
end

---@param film mpmrt.Film
---@return string
function video.last_frame_path(film) return frame_path(video.count(film)) end

local checked = 0 -- the frames that are known to be on disk

---@param film mpmrt.Film
function video.check_frames(film)
  for number = checked + 1, video.count(film) do
    if not files.exists(frame_path(number)) then
      local message = "cannot write %s: its frame %s is missing; "
        .. "a resumed run needs the --video that it began with"
      core.fail(message:format(options.video, frame_path(number)))
    end
    checked = number
  end
end

---Chooses one frame rate and one slowdown for all runs. A run with a lower fps repeats its
---pictures.
---@param film mpmrt.Film
---@param rates { usual: number, most: number }
---@return string playlist for ffmpeg's concat, with a line for each picture that is shown
---@return number rate
---@return number slowdown
---@return integer left_out
local function schedule(film, rates)
  local least, most = math.huge, 0
  for _, part in ipairs(film) do
    if part.count > 0 then
      least, most = math.min(least, part.fps), math.max(most, part.fps)
    end
  end
  local slowdown = math.max(least / rates.usual, 1)
  local rate = math.min(most / slowdown, rates.most)
  local lines, number, due, shown, left_out = {}, 0, 0, 0, 0
  for _, part in ipairs(film) do
    for _ = 1, part.count do
      number, due = number + 1, due + rate * slowdown / part.fps
      local repeats = math.floor(due + 0.5) - shown
      lines[number], shown = ("file %d.png\n"):format(number):rep(repeats), shown + repeats
      left_out = left_out + (repeats == 0 and 1 or 0)
    end
  end
  return table.concat(lines), rate, slowdown, left_out
end

---@param path string of a PNG
---@return integer width
---@return integer height
local function size_of(path)
  local png = files.read(path) or ""
  if not png:find "^\137PNG........IHDR........" then core.fail(path .. " is no PNG") end
  local width, height = (">I4I4"):unpack(png, 17)
  return width, height
end

---@param folder string
---@param kept integer the frames that a resumed run would need
local function remove_frames(folder, kept)
  for _, name in ipairs(core.list_folder(folder)) do
    local number = tonumber(name:match "^(%d+)%.png$" or name:match "^(%d+)%.png%.part$")
    if number and number > kept then core.discard(folder .. "/" .. name) end
  end
  core.remove_folder(folder)
end

---@param film mpmrt.Film
function video.encode(film)
  local _ <close> = core.c_locale()
  local path, count = assert(options.video), video.count(film)
  if count == 0 then return end
  video.check_frames(film)
  local kind, folder = path:lower():match "[^.]*$", path .. ".frames"
  local playlist, rate, slowdown, left_out = schedule(film, RATES[kind])
  files.write(folder .. "/playlist", playlist)
  core.remove_file(folder .. "/film")
  local width, height = size_of(frame_path(1))
  local encoding = video.ENCODINGS[kind]:format(FIT:format(width, height, width, height))
  local line = "ffmpeg -y -loglevel error -reinit_filter 0 -f concat -r %.6g -i playlist %s film"
  local ffmpeg = { folder = folder }
  for word in line:format(rate, encoding):gmatch "%S+" do
    ffmpeg[#ffmpeg + 1] = word
  end
  local result = command(ffmpeg) or { messages = "ffmpeg is no longer on the PATH" }
  ---@type boolean?, string?
  local is_made, reason = result.ending == 0, result.messages
  if is_made then
    is_made, reason = core.rename(folder .. "/film", path)
  end
  core.discard(folder .. "/playlist")
  core.discard(folder .. "/film")
  if not is_made then
    core.fail(("cannot write %s, whose frames are in %s: %s"):format(path, folder, reason))
  end
  remove_frames(folder, options.is_resumable and count or 0)
  if left_out > 0 then
    warn("to keep true time at %.4g frames a second, %s leaves out %d frames", rate, path, left_out)
  end
  if options.quiet then return end
  local pace = slowdown > 1 and (", which plays %.4g times slower than life"):format(slowdown) or ""
  io.stderr:write(("wrote %d frames to %s%s\n"):format(count - left_out, path, pace))
end

return video
