-- --video: the frames wait as pictures, so that a resumed run can add to them, and ffmpeg joins
-- them when the script ends.
local core = require "mpmrt.core"
local files = require "mpmrt.files"
local options = require "mpmrt.options"

local video = {}

local FASTEST = 60 -- frames a second; a run with more is played in slow motion

-- H.264 in yuv420p, which every player takes, needs even sizes.
video.ENCODINGS = {
  mp4 = "-vf 'pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white' -pix_fmt yuv420p -crf 18 -f mp4",
  gif = "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' -f gif",
}

---@param text string
---@return string
local function quote(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

---@param command string
---@return boolean? succeeded
---@return string output
local function run(command)
  local pipe = assert(io.popen(command .. " 2>&1 </dev/null"))
  local output = pipe:read "a"
  return pipe:close(), output
end

function video.check_ffmpeg()
  if not run "ffmpeg -version" then
    core.fail "--video needs ffmpeg: install it, as with apt-get install ffmpeg"
  end
end

---@param number integer
---@return string
function video.frame_path(number) return ("%s.frames/%d.png"):format(options.video, number) end

---@param count integer
---@param fps number
---@param keeps_frames boolean for a run that may be resumed
function video.encode(count, fps, keeps_frames)
  local path, kind = assert(options.video), options.video:lower():match "[^.]*$"
  for number = 1, count do
    if not files.exists(video.frame_path(number)) then
      core.fail(("cannot write %s: its frame %s is missing"):format(path, video.frame_path(number)))
    end
  end
  local pattern = "file:" .. path:gsub("%%", "%%%%") .. ".frames/%d.png"
  local command = "ffmpeg -y -loglevel error -framerate %.6g -i %s -frames:v %d %s %s"
  local rate = math.min(fps, kind == "gif" and 50 or FASTEST)
  local succeeded, output = run(
    command:format(
      rate,
      quote(pattern),
      count,
      video.ENCODINGS[kind],
      quote("file:" .. path .. ".part")
    )
  )
  local is_moved, reason = false, output --[[@as string?]]
  if succeeded then
    is_moved, reason = os.rename(path .. ".part", path)
  end
  if not is_moved then
    os.remove(path .. ".part")
    core.fail(("cannot write %s, whose frames are in %s.frames: %s"):format(path, path, reason))
  end
  for _, name in ipairs(keeps_frames and {} or core.list_folder(path .. ".frames")) do
    if name:find "^%d+%.png$" then os.remove(path .. ".frames/" .. name) end
  end
  os.remove(path .. ".frames")
end

return video
