-- The state of a script's output. Its record of what has been written is plain data, which
-- checkpoints save, so that a resumed script continues the same files.
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"

---When a file was last written, unless the script has read it since.
---@alias mpmrt.Written "in a frame"|"between runs"|"read back"

---@class mpmrt.OutputRecord
---@field simulations integer how many the script has made
---@field series table<string, mpmrt.SeriesRecord> by the name of their files, less the number
---@field takes mpmrt.Take[] the sequences of frames for --export
---@field formats table<string, true> the formats that --export has written
---@field film { fps: number, count: integer }[] the frames of each run
---@field written table<string, mpmrt.Written> the files that the script has named
---@field inherited number? the time of a checkpoint that had no such record, as in version 1

---@class mpmrt.OutputState
---@field record mpmrt.OutputRecord
---@field checkpointer mpmrt.Checkpointer? set while sim:run is taking frames
---@field is_numbered boolean? whether what is being written is a frame of --export or --video
---@field is_resumed boolean
---@field is_trial boolean whether a script is being tried for a reload
---@field ahead (fun(): table<string, mpmrt.Written>)? Set while a resumed script repeats what led
---up to its checkpoint, when the files on disk are ahead of it. Returns the checkpoint's `written`.
local output = {}

local OUT = "\0" -- stands for the folder of --out, since no path can hold it

---@type table<mpmrt.Simulation, integer>
local numbers = setmetatable({}, { __mode = "k" })

function output.reset()
  output.record =
    { simulations = 0, series = {}, takes = {}, formats = {}, film = {}, written = {} }
  output.checkpointer, output.is_resumed, output.is_trial, output.ahead = nil, false, false, nil
end
output.reset()

---@param path string
---@return string
local function tidy(path)
  return (files.with_slashes(path):gsub("/%.%f[/]", ""):gsub("//+", "/"):gsub("^%./", ""))
end

---A name for a path that holds when the folder of --out has moved.
---@param path string
---@return string
function output.name_of(path)
  local out = tidy(options.out .. "/")
  path = tidy(path)
  local is_inside = path:sub(1, #out) == out and (out ~= "" or not files.is_absolute(path))
  return is_inside and OUT .. path:sub(#out + 1) or path
end

---@param name string
---@return string path
function output.path_of(name)
  return name:sub(1, 1) == OUT and options.out .. "/" .. name:sub(2) or name
end

---@param sim mpmrt.Simulation
---@return integer number in the order that the script made them
function output.number_of(sim)
  if not numbers[sim] then
    output.record.simulations = output.record.simulations + 1
    numbers[sim] = output.record.simulations
  end
  return numbers[sim]
end

---Sets one of this module's fields until the result is closed.
---@param field "checkpointer"|"is_numbered"
---@param value any
---@return table
function output.within(field, value)
  local outer = output[field]
  output[field] = value
  return setmetatable({}, { __close = function() output[field] = outer end })
end

---Writes a file that the script has named, unless the run that is being resumed has already written
---a later version of it.
---@param path any
---@param write fun()
function output.write(path, write)
  if type(path) ~= "string" or output.is_numbered then return write() end
  local name, written = output.name_of(path), output.record.written
  local is_superseded = output.ahead and output.ahead()[name] == "in a frame" and core.exists(path)
  if not is_superseded then write() end
  if written[name] == "read back" then return end
  written[name] = output.checkpointer and "in a frame" or "between runs"
end

---@param path string
---@return boolean
function output.has_written(path) return output.record.written[output.name_of(path)] ~= nil end

---@param path string that the script is about to read
---@return boolean is_own whether it has written that file
function output.read_back(path)
  if not output.has_written(path) then return false end
  output.record.written[output.name_of(path)] = "read back"
  return true
end

return output
