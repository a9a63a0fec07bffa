-- Reads and writes whole files. A failure is an error at the script's line.
local core = require "mpmrt.core"

local files = {}

local NO_SUCH_FILE = 2

---@param path string
---@return boolean
function files.exists(path)
  local file <close>, _, code = io.open(path, "rb")
  return file ~= nil or code ~= NO_SUCH_FILE
end

---@param path string
---@return string? contents nil if there is no such file
function files.read(path)
  local file <close>, reason, code = io.open(path, "rb")
  if not file then return code ~= NO_SUCH_FILE and core.fail("cannot read " .. reason) or nil end
  local contents, problem = file:read "a"
  return contents or core.fail(("cannot read %s: %s"):format(path, problem))
end

---Leaves the old contents or the new, whenever the process is killed.
files.write = core.write_file

---@return { path: string } file which is removed when the value is closed
function files.temporary()
  local path = os.tmpname()
  return setmetatable({ path = path }, { __close = function() os.remove(path) end })
end

return files
