-- The files that a scene is made from, and whether one has been saved since it was read.
local core = require "mpmrt.core"

local watch = {}

---@type table<string, string>
local contents = {}

---@param path string
---@return string? contents nil while an editor is replacing the file
local function read(path)
  local file <close> = core.open(path)
  return file and file:read "a"
end

---@param path string
---@param text string? the contents, if the caller has already read them
function watch.add(path, text) contents[path] = text or read(path) end

---@return boolean
function watch.has_changed()
  local has_changed = false
  for path, before in pairs(contents) do
    contents[path] = read(path) or before
    has_changed = has_changed or contents[path] ~= before
  end
  return has_changed
end

return watch
