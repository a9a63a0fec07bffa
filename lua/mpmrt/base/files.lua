-- Takes paths apart, and reads and writes whole files. A failure is an error at the script's line.
local core = require "mpmrt.core"

local files = {}

local NO_SUCH_FILE, MAX_BYTES = 2, 1 << 28

---On Windows, a backslash ends a folder's name too.
---@param path string
---@return string
function files.with_slashes(path)
  return core.system == "windows" and path:gsub("\\", "/") or path
end

---@param path string
---@return string root such as "/" or "C:/", or "" if the path begins in the working folder
local function root_of(path)
  path = files.with_slashes(path)
  return core.system == "windows" and path:match "^%a:/?" or path:match "^/?"
end

---@param path string
---@return boolean
function files.is_absolute(path) return root_of(path) ~= "" end

---@param path string
---@return string start all that comes before the file's name
function files.start_of(path)
  return path:sub(1, #(files.with_slashes(path):match "^.*/" or root_of(path)))
end

---@param path string
---@return string
function files.name_of(path) return path:sub(#files.start_of(path) + 1) end

---@param path string
---@return string
function files.folder_of(path)
  local start = files.start_of(path)
  return start == "" and "." or start == root_of(path) and start or start:sub(1, -2)
end

files.exists = core.exists

---@param path string
---@return boolean is_regular whether it is a file, and no folder, pipe or device
function files.is_regular(path) return core.digest_file(path, 0) ~= nil end

---@param path string
---@return string? contents nil if there is no such file
function files.read(path)
  local file <close>, reason, code = core.open(path)
  if not file then return code ~= NO_SUCH_FILE and core.fail("cannot read " .. reason) or nil end
  local size = file:read(0) and file:seek "end"
  if size and size > MAX_BYTES then
    local message = "cannot read %s: it has %d bytes, and the limit is %d"
    core.fail(message:format(path, size, MAX_BYTES))
  end
  file:seek "set"
  local contents, problem = file:read "a"
  return contents or core.fail(("cannot read %s: %s"):format(path, problem))
end

---Like `loadfile`, for source text only. Lua's own function ends a `#!` line only at a line feed,
---so it would take a script whose lines end in CR alone to be empty.
---@param path string
---@param globals table
---@return function? chunk
---@return string? problem
function files.load(path, globals)
  local text = files.read(path)
  if not text then return nil, ("cannot open %s: No such file or directory"):format(path) end
  local code = text:gsub("^\xEF\xBB\xBF", ""):gsub("^#[^\r\n]*", "")
  return load(code, "@" .. path, "t", globals)
end

---Writes atomically: a process that is killed leaves either the old contents or the new.
files.write = core.write_file

---@return { path: string } file which is removed when the value is closed
function files.temporary()
  local path = core.make_temporary()
  return setmetatable({ path = path }, { __close = function() core.discard(path) end })
end

return files
