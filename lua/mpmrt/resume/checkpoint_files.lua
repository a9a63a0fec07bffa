-- The checkpoint files in the folder of --out.
local checkpoint = require "mpmrt.simulation.checkpoint"
local core = require "mpmrt.core"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local warn = require "mpmrt.base.warn"

local checkpoint_files = {}

---@alias mpmrt.CheckpointFile { run: integer, frame: integer, path: string }

---@param run integer
---@param frame integer
---@return string
function checkpoint_files.path(run, frame)
  local infix = run == 1 and "" or ("run%d_"):format(run)
  return ("%s/checkpoint_%s%04d.mpm"):format(options.out, infix, frame)
end

---@param first integer the number of a run
---@param last integer? the number of a later run, to list all runs up to it
---@return mpmrt.CheckpointFile[] files the newest first
function checkpoint_files.list(first, last)
  local found = {}
  for _, name in ipairs(core.list_folder(options.out)) do
    local run = tonumber(name:match "^checkpoint_run(%d+)_") or 1
    local frame = tonumber(name:gsub("_run%d+_", "_"):match "^checkpoint_(%d+)%.mpm$")
    if frame and run >= first and run <= (last or first) then
      found[#found + 1] = { run = run, frame = frame, path = options.out .. "/" .. name }
    end
  end
  table.sort(found, function(a, b) return a.run > b.run or a.run == b.run and a.frame > b.frame end)
  return found
end

---Renames checkpoints to .old. They must not be taken for this run's, but they may be all that is
---left of an older run.
---@param files mpmrt.CheckpointFile[]
function checkpoint_files.set_aside(files)
  for _, file in ipairs(files) do
    local is_moved, reason = core.rename(file.path, file.path .. ".old")
    if not is_moved then core.fail("cannot rename " .. reason) end
    warn("%s is not resumed from, and is now %s.old", file.path, file.path)
  end
end

---Sets all checkpoints aside when a run without checkpoints replaces an older run's frames, since
---that older run can no longer be resumed.
function checkpoint_files.outdate()
  if options.program and not options.is_resumable then
    checkpoint_files.set_aside(checkpoint_files.list(1, math.maxinteger))
  end
end

---@param files mpmrt.CheckpointFile[]
function checkpoint_files.remove(files)
  for _, file in ipairs(files) do
    core.remove_file(file.path)
  end
end

---If the script is being resumed, tells the output's state which files the newest checkpoint lists.
function checkpoint_files.look_ahead()
  local files, written = options.resume and checkpoint_files.list(1, math.maxinteger) or {}, nil
  if #files == 0 then return end
  function output.ahead()
    for _, file in ipairs(written and {} or files) do
      local is_whole, note = pcall(checkpoint.note_of, file.path)
      written = is_whole and note.run and note.run.output and note.run.output.written or nil
      if is_whole then break end
    end
    written = written or {}
    return written
  end
end

return checkpoint_files
