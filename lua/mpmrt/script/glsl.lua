-- Prepares settings that hold GLSL: reads any file, and notes the place that errors should name.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local script = require "mpmrt.script"

---@param settings any a string, or a table with the GLSL first, under `key`, or in its `file`
---@param key string
---@return table settings a copy for the core
return function(settings, key)
  if type(settings) == "string" then settings = { settings } end
  check.that(type(settings) == "table", "the argument", "GLSL, or a table of settings", settings)
  local copy, ways = {}, 0
  for name, value in pairs(settings) do
    local gives_glsl = name == 1 or name == "glsl" or name == "source" or name == "file"
    copy[gives_glsl and key or name] = value
    ways = ways + (gives_glsl and 1 or 0)
  end
  if ways > 1 then core.fail(("give the GLSL once: as %s, or as a file"):format(key)) end
  if settings.file ~= nil then
    check.that(type(settings.file) == "string", "file", "a path", settings.file)
    copy.origin, copy[key] = script.read_input(settings.file)
  elseif type(copy[key]) == "string" and not (copy.origin or copy.line) then
    copy.origin, copy.line = script.find(copy[key])
  end
  if type(copy[key]) == "string" and copy[key]:find "\0" then
    core.fail(("%s has zero bytes: save it as UTF-8"):format(copy.origin or "the GLSL"))
  end
  return copy
end
