-- The progress of a run, on standard error.
local core = require "mpmrt.core"

---@class mpmrt.Progress
---@field total integer the frames of the whole run
---@field first integer the frames that were done before the run was resumed
---@field started number
---@field shown number when it was last drawn
---@field in_place boolean whether it is redrawn on one line
---@field dirty boolean whether that line is unfinished
local Progress = {}
Progress.__index = Progress

local WIDTH = 24

---@param seconds number
---@return string
local function clock(seconds)
  local whole = math.floor(seconds + 0.5)
  if whole < 3600 then return ("%d:%02d"):format(whole // 60, whole % 60) end
  return ("%.0f:%02.0f:%02.0f"):format(whole // 3600, whole // 60 % 60, whole % 60)
end

---@param total integer
---@param first integer
---@return mpmrt.Progress
function Progress.new(total, first)
  local in_place = core.stderr_is_terminal()
  local fields = { total = total, first = first, started = core.now(), shown = -math.huge }
  fields.in_place = in_place
  return setmetatable(fields, Progress)
end

---Redraws the bar on a terminal, and otherwise prints a line every 10 s.
---@param frame integer
---@param time number
function Progress:update(frame, time)
  local _ <close> = core.c_locale()
  local now = core.now()
  if frame < self.total and now - self.shown < (self.in_place and 0.1 or 10) then return end
  self.shown, self.dirty = now, self.in_place
  local share = frame / self.total
  local filled = math.floor(share * WIDTH)
  local line = ("[%s%s] %3d%%  frame %d of %d  t = %.4g s  %s left"):format(
    ("#"):rep(filled),
    ("-"):rep(WIDTH - filled),
    math.floor(100 * share),
    frame,
    self.total,
    time,
    clock((now - self.started) * (self.total - frame) / (frame - self.first))
  )
  io.stderr:write(self.in_place and "\r" .. line .. "\27[K" or line .. "\n")
end

function Progress:__close()
  if self.dirty then io.stderr:write "\n" end
end

return Progress
