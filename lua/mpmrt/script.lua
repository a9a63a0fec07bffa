-- Finds the files that a script reads, and keeps a list of them to detect edits.
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local output = require "mpmrt.output.state"
local watch = require "mpmrt.script.watch"

local script = {}

---The files that have a call in progress, from the innermost.
---@return string[] paths
local function callers()
  local paths, seen = {}, {}
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "S")
    if not frame then break end
    local path = frame.source:match "^@(.*)"
    if path and not seen[path] then table.insert(paths, path) end
    seen[path or ""] = true
  end
  return paths
end

---@type table<string, string> the path of each file that was found, by its name and by that path
local found = {}

---Looks for a file beside the script, and then in the working folder. A file that this script has
---written is taken from the working folder, and so by preference is one for which `is_output` is
---set.
---@param name string
---@param is_output boolean?
---@return string path
function script.locate(name, is_output)
  local start = files.is_absolute(name) and "" or files.start_of(callers()[1] or "")
  local folder = start ~= "" and start
  local paths = folder and { folder .. name, name } or { name }
  if output.read_back(name) then
    core.flush()
    paths = { name }
  elseif is_output then
    paths = { name, folder and folder .. name or nil }
  end
  for _, path in ipairs(paths) do
    if not core.refusal_to_read(path) and files.exists(path) then
      found[name], found[path] = path, path
      return path
    end
  end
  local absence = "there is no file " .. table.concat(paths, " or ")
  error(core.fail(core.refusal_to_read(folder and folder .. name or name) or absence))
end

local KERNEL_FOLDERS = { proc = true, sys = true } -- their files change by themselves

---How much a script depends on a file. One that it gives to io.open or loadfile is optional, since
---it may be only a signal, such as a request to stop.
---@alias mpmrt.Reliance "needed"|"optional"

---@type table<string, mpmrt.Reliance|"written"> by path, what Lua's own functions have opened
local opened = {}

---@param path string that the script had read before the checkpoint which it resumes
function script.add_input(path) opened[path] = "needed" end

---@param path any
---@param use mpmrt.Reliance|"written"
local function note_opened(path, use)
  if type(path) ~= "string" or KERNEL_FOLDERS[path:match "^/(%a+)/"] then return end
  if use == "written" or (opened[path] or "optional") == "optional" then opened[path] = use end
end

---Records the files that the script opens with Lua's own functions. During sim:run, only the files
---that it reads with dofile count as inputs.
function script.watch_reading()
  for name, library in pairs { dofile = _G, loadfile = _G, lines = io } do
    local read = library[name]
    library[name] = function(...)
      local use = name == "loadfile" and "optional" or "needed"
      if name == "dofile" or not output.checkpointer then note_opened((...), use) end
      return read(...)
    end
  end
  local open = io.open
  ---@diagnostic disable-next-line: duplicate-set-field
  function io.open(path, mode) -- luacheck: ignore 122
    if tostring(mode):find "[wa+]" then
      note_opened(path, "written")
    elseif not output.checkpointer then
      note_opened(path, "optional")
    end
    return open(path, mode)
  end
end

---@return table<string, mpmrt.Reliance> inputs by path, the files that it read but did not write
function script.inputs()
  local inputs = {}
  for path, use in pairs(opened) do
    inputs[path] = use ~= "written" and not output.has_written(path) and use or nil
  end
  for _, path in pairs(found) do
    inputs[path] = not output.has_written(path) and "needed" or nil
  end
  return inputs
end

---@param name string
---@return string? description with a digest of the contents; nil unless the file was read
function script.describe_input(name)
  local path = found[name]
  if not path then return nil end
  local digest = not output.has_written(path) and core.digest_file(path)
  return ("the file %s%s"):format(files.name_of(path), digest and " #" .. digest:sub(1, 10) or "")
end

---@param name string
---@return string path
---@return string text
function script.read_input(name)
  local path = script.locate(name)
  local text = files.read(path) or ""
  watch.add(path, text)
  return path, text
end

---A copy of the settings in which the value of `key`, if it is a file's name, is its path.
---@param settings any
---@param key string
---@return any
function script.with_path(settings, key)
  if type(settings) ~= "table" or type(settings[key]) ~= "string" then return settings end
  local copy = {}
  for name, value in pairs(settings) do
    copy[name] = name == key and script.locate(value) or value
  end
  return copy
end

---Like with_path, for a point file. Also joins the names in `columns` with commas, which is how C
---takes names that have spaces or look like numbers.
---@param settings any
---@param key string
---@return any
function script.with_point_file(settings, key)
  local copy = script.with_path(settings, key)
  if rawequal(copy, settings) or type(copy.columns) ~= "table" then return copy end
  local names = 0
  for _, name in ipairs(copy.columns) do
    names = names + (type(name) == "string" and 1 or 0)
  end
  if names == 0 then return copy end
  local joined = names == #copy.columns and table.concat(copy.columns, ",") or ""
  if names < 2 or select(2, joined:gsub(",", "")) ~= names - 1 then
    core.fail "columns must list 2 or 3 names that have no comma, or 2 or 3 numbers"
  end
  copy.columns = joined
  return copy
end

---Finds where a string literal stands in the calling scripts, so that GLSL errors can name the
---line.
---@param text string
---@return string? path
---@return integer? line
function script.find(text)
  for _, path in ipairs(callers()) do
    local source = (files.read(path) or core.embedded()[path] or ""):gsub("\r\n?", "\n")
    local at = source:find(text, 1, true)
    if at then return path, select(2, source:sub(1, at - 1):gsub("\n", "")) + 1 end
  end
end

return script
