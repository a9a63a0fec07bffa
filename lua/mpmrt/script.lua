-- The script that is calling the module: the files beside it, and where its own text stands.
local core = require "mpmrt.core"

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

---@param path string
---@return string? text
---@return string? reason
local function read(path)
  local file <close>, reason = io.open(path, "rb")
  if not file then return nil, reason end
  local text, problem = file:read "a"
  return text, problem and path .. ": " .. problem
end

---Looks beside the script, then in the working folder.
---@param name string
---@return string path
---@return string text
function script.read_input(name)
  local folder = (callers()[1] or ""):match "^.*/"
  local beside = folder and not name:find "^/" and folder .. name
  local text = beside and read(beside)
  if beside and text then return beside, text end
  local reason
  text, reason = read(name)
  if not text then
    core.fail(("cannot read %s%s"):format(reason, beside and ", nor " .. beside or ""))
  end
  return name, text --[[@as string]]
end

---Finds a string that a script has written out.
---@param text string
---@return string? path
---@return integer? line
function script.find(text)
  for _, path in ipairs(callers()) do
    local source = (read(path) or core.embedded()[path] or ""):gsub("\r\n?", "\n")
    local at = source:find(text, 1, true)
    if at then return path, select(2, source:sub(1, at - 1):gsub("\n", "")) + 1 end
  end
end

return script
