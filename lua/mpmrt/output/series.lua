-- Numbered files, such as frame_0001.vtu, and the PVD file that tells ParaView the time of each.
local Manifest = require "mpmrt.output.manifest"
local check = require "mpmrt.base.check"
local checkpoint_files = require "mpmrt.resume.checkpoint_files"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local warn = require "mpmrt.base.warn"

---Its paths are in the form that output.name_of gives.
---@class mpmrt.SeriesRecord
---@field stem string what comes before the number
---@field format string
---@field last integer the number of the newest file
---@field index string? the PVD file
---@field lines string[] of the PVD file
---@field simulation integer? the simulation's number, in a series that sim:export writes
---@field time number? of the newest file

local series = {}

local HEAD = '<?xml version="1.0"?>\n<VTKFile type="Collection" version="1.0">\n<Collection>\n'
local TAIL = "</Collection>\n</VTKFile>\n"

-- Patterns for the first bytes of mpmrt's files. VTU files are recognised by their PVD file.
local SIGNATURES = {
  csv = "^[id,]*position_x,position_y",
  npz = "^PK\3\4.-%.npy",
  ply = "^ply\nformat binary_little_endian 1.0\n",
  png = "^\137PNG.-sRGB",
}

---@param path string
---@return string
local function base_of(path) return files.name_of(path):match "[^%z]*$" end

---A script's series may share its folder with other processes, so it has a manifest to itself.
---@param self mpmrt.SeriesRecord
---@return mpmrt.Manifest
local function manifest_of(self)
  local folder = files.folder_of(output.path_of(self.stem))
  return Manifest.of(folder, self.simulation and base_of(self.index) or nil)
end

---@param self mpmrt.SeriesRecord
---@param number integer
---@return string
local function path_of(self, number)
  return ("%s_%04d.%s"):format(output.path_of(self.stem), number, self.format)
end

---@param self mpmrt.SeriesRecord
---@param name string
---@return integer? number nil unless the file is one of the series
local function number_in(self, name)
  local number = math.tointeger(tonumber(name:match "_(%d+)%.%w+$"))
  return number and base_of(path_of(self, number)) == name and number or nil
end

---Reads an existing PVD file. If mpmrt wrote it, the files that it lists are mpmrt's too.
---@param self mpmrt.SeriesRecord
local function read_index(self)
  local _ <close> = core.c_locale()
  local path, manifest = output.path_of(self.index), manifest_of(self)
  local text = files.is_regular(path) and files.read(path) or ""
  if text:sub(1, #HEAD) ~= HEAD then return end
  if not self.simulation then manifest:adopt(base_of(path)) end
  local lines, last = {}, 0
  for line, time, digits in text:gmatch '(<DataSet timestep="(.-)" file="[^"]*_(%d+)%.vtu"/>\n)' do
    local number = math.tointeger(tonumber(digits)) or 0
    manifest:adopt(base_of(path_of(self, number)))
    if (tonumber(time) or math.huge) <= (output.record.inherited or -math.huge) then
      lines[#lines + 1], last = line, number
    end
  end
  if last > self.last then
    self.lines, self.last = lines, last
  end
end

---@param self mpmrt.SeriesRecord
---@return string[] names of the files in its folder that are named like the series' own
local function names_on_disk(self)
  local names = {}
  for _, name in ipairs(core.list_folder(manifest_of(self).folder)) do
    names[#names + 1] = number_in(self, name) and name or nil
  end
  table.sort(names)
  return names
end

---A run that is resumed without its manifest still owns the files that it was writing.
---@param self mpmrt.SeriesRecord
local function adopt_files(self)
  local manifest = manifest_of(self)
  if self.index then read_index(self) end
  for _, name in ipairs(output.is_resumed and manifest.is_new and names_on_disk(self) or {}) do
    manifest:adopt(name)
  end
end

---Renames frames that look like mpmrt's but are in no manifest, as after a copy or from release
---0.1.0. Their look is no proof, so they are not replaced.
---@param self mpmrt.SeriesRecord
local function set_aside_unlisted(self)
  local manifest, first, signature = manifest_of(self), path_of(self, 1), SIGNATURES[self.format]
  local is_listed = manifest.digests[base_of(first)]
  if not signature or is_listed or not files.is_regular(first) then return end
  local file <close> = core.open(first)
  if not (file and file:read(100) or ""):find(signature) then return end
  for _, name in ipairs(names_on_disk(self)) do
    local path = manifest.folder .. "/" .. name
    if not manifest.digests[name] and not files.exists(path .. ".old") then
      core.rename(path, path .. ".old")
    end
  end
  if files.exists(first) then return end
  warn("%s and the frames after it are not on record, so their names now end in .old", first)
  checkpoint_files.outdate()
end

---@param stem string
---@param kind string a format of --export, or "pvd" for a script's own series
---@return string key in the output's record
local function key_of(stem, kind) return output.name_of(stem) .. " " .. kind end

---@param stem string
---@param format string
---@return boolean has_begun whether this script has written one of those frames
function series.has_begun(stem, format)
  return (output.record.series[key_of(stem, format)] or {}).time ~= nil
end

---@param stem string the path of a file, less its number and extension
---@param format string
---@param index string? the path of the PVD file
---@param simulation integer? for a script's own series
---@return mpmrt.SeriesRecord
function series.open(stem, format, index, simulation)
  local name, key = output.name_of(stem), key_of(stem, simulation and "pvd" or format)
  if not output.record.series[key] then
    core.make_folders_for(stem)
    local self = { stem = name, format = format, last = 0, lines = {}, simulation = simulation }
    self.index = index and output.name_of(index)
    adopt_files(self)
    if not output.is_resumed then set_aside_unlisted(self) end
    output.record.series[key] = self
  end
  return output.record.series[key]
end

---Fails early if a file that mpmrt may not replace is in the way of a later frame.
---@param self mpmrt.SeriesRecord
---@param first integer
---@param last integer
function series.check_room(self, first, last)
  for _, name in ipairs(names_on_disk(self)) do
    local number = number_in(self, name)
    if number >= first and number <= last then manifest_of(self):check_free(name) end
  end
end

---@param self mpmrt.SeriesRecord
local function remove_later_files(self)
  local function is_later(name) return (number_in(self, name) or 0) > self.last end
  manifest_of(self):remove(is_later)
end

---@param self mpmrt.SeriesRecord
local function write_index(self)
  if not self.index or #self.lines == 0 then return end
  if not self.simulation then manifest_of(self):claim(base_of(self.index)) end
  files.write(output.path_of(self.index), HEAD .. table.concat(self.lines) .. TAIL)
end

---Writes the next file. After the first, the rest of an older run's series is removed.
---@param self mpmrt.SeriesRecord
---@param number integer
---@param time number
---@param write fun(path: string)
function series.add(self, number, time, write)
  local path, is_first = path_of(self, number), self.time == nil
  local replaces_older = is_first and files.exists(path)
  manifest_of(self):claim(base_of(path))
  write(path)
  if replaces_older then checkpoint_files.outdate() end
  self.last, self.time = number, time
  if self.index then
    local function escape(mark) return ("&#%d;"):format(mark:byte()) end
    local name = base_of(path):gsub('[&<>"\t\n\r]', escape)
    local _ <close> = core.c_locale()
    table.insert(self.lines, ('<DataSet timestep="%.17g" file="%s"/>\n'):format(time, name))
  end
  if output.ahead then return end
  if is_first then remove_later_files(self) end
  write_index(self)
end

---@param self mpmrt.SeriesRecord
local function rewind(self)
  core.make_folders_for(output.path_of(self.stem))
  adopt_files(self)
  remove_later_files(self)
  write_index(self)
  local newest = path_of(self, self.last)
  if not files.exists(newest) then warn("%s is gone, and is not written again", newest) end
end

---When a resumed script reaches its checkpoint, rewinds each series on disk to that point.
function series.catch_up()
  if not output.ahead then return end
  output.ahead = nil
  core.flush()
  for _, key in ipairs(check.sorted_keys(output.record.series)) do
    local self = output.record.series[key]
    if self.time and (self.simulation or options.export[self.format]) then rewind(self) end
  end
end

---Records the digest of every file, including those from before a checkpoint. Call it last.
function series.seal()
  for _, self in pairs(output.record.series) do
    manifest_of(self) -- opens it, if no frame was left to take
  end
  Manifest.seal_all()
end

---@param stem string
---@param simulation integer the number of the simulation that is about to be written
---@return mpmrt.SeriesRecord? series nil if it is empty, or is another's and its PVD is deleted
local function begun_at(stem, simulation)
  local key = key_of(stem, "pvd")
  local self = output.record.series[key]
  if not (self and self.time) then return nil end
  local is_own = self.simulation == simulation
  if is_own or output.ahead or files.exists(output.path_of(self.index)) then return self end
  output.record.series[key] = nil
end

---sim:export to a PVD file. Another simulation, or one that has gone back in time, gets a series
---of its own beside the first.
---@param sim mpmrt.Simulation
---@param path string
---@param write fun(path: string)
function series.export(sim, path, write)
  if output.is_trial then return end
  local stem, extension = path:match "^(.*)(%.%a+)$"
  local simulation, time = output.number_of(sim), sim.time
  local own, free_stem = nil, stem
  for count = 2, math.huge do
    local found = begun_at(free_stem, simulation)
    if not found then break end
    if found.simulation == simulation then own = found end
    free_stem = ("%s_simulation_%d"):format(stem, count)
  end
  if not own or time < own.time then
    own = series.open(free_stem, "vtu", free_stem .. extension, simulation)
    own.simulation = simulation
    if free_stem ~= stem then
      local warning = "%s holds another simulation or later times, so this one goes to %s"
      warn(warning, path, free_stem .. extension)
    end
  end
  series.add(own, own.last + 1, time, write)
end

return series
