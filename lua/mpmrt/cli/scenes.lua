-- Finds a scene: a file, or one that is bundled with the program.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local sandbox = require "mpmrt.sandbox"
local usage = require "mpmrt.base.usage"
local watch = require "mpmrt.script.watch"

local scenes = {}

---@return table<string, string> sources by name, such as "dam_break" or "bench/block"
function scenes.bundled()
  local sources = {}
  for path, text in pairs(core.embedded()) do
    local name = path:match "^scenes/(.*)%.lua$"
    if name and not name:find "/lib/" then sources[name] = text end
  end
  return sources
end

---Lets a bundled scene require the modules in the folder lib beside it, as a file can.
---@param name string
local function offer_modules(name)
  local folder = "scenes/" .. name:match "^(.-)[^/]*$" .. "lib/"
  for path, text in pairs(core.embedded()) do
    if path:sub(1, #folder) == folder then
      package.preload["lib." .. path:sub(#folder + 1, -5)] = load(text, "@" .. path, "t")
    end
  end
end

---@param path string
---@return boolean found
---@return string? reason
local function is_readable(path)
  local file <close>, reason = core.open(path)
  if not file then return false, reason end
  local _, problem = file:read(0)
  return not problem, problem and path .. ": " .. problem
end

---A file comes before a bundled scene of the same name.
---@param name string
---@return string source
---@return boolean is_file
function scenes.source(name)
  local found, reason = is_readable(name)
  if found then return assert(files.read(name)), true end
  local bundled = scenes.bundled()
  if not bundled[name] then
    if name:find "%.lua$" then usage.fail("cannot read " .. reason) end
    usage.fail(core.unknown("file or scene", name, check.sorted_keys(bundled)))
  end
  return bundled[name], false
end

---@param folder string
---@return table
local function globals_for(folder)
  if not options.sandbox then return _G end
  local globals = sandbox.enter(folder, options.sandbox)
  globals.arg = _G.arg
  return globals
end

---@param code string
---@return function? chunk
---@return string? syntax_error
function scenes.load_code(code)
  local globals = globals_for "."
  globals.mpm = globals.require "mpmrt"
  return load(code, "=(command line)", "t", globals)
end

---@param name string
---@return function? chunk
---@return string? syntax_error
function scenes.load(name)
  if not is_readable(name) then
    offer_modules(name)
    return load(scenes.source(name), "@scenes/" .. name .. ".lua", "t", globals_for ".")
  end
  local folder = files.folder_of(name)
  local beside = ("%s/?.lua;%s/?/init.lua;"):format(folder, folder)
  package.path = package.path:sub(1, #beside) == beside and package.path or beside .. package.path
  watch.add(name, files.read(name))
  return files.load(name, globals_for(folder))
end

return scenes
