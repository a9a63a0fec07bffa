-- Joins traces to the objects that are made from them.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local trace = require "mpmrt.trace"
local with_glsl = require "mpmrt.script.glsl"

local objects = {
  ---@type table<string, mpmrt.Traced> by name, the models that are written in Lua
  models = {},
}

---@type table<any, string>, table<any, mpmrt.Traced>
local sources, traces = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

---@type table<mpmrt.Simulation, any[]> those of its objects whose traced code runs in its substeps
local stepped = setmetatable({}, { __mode = "k" })

---Prepares settings that give their code either as GLSL or as a function.
---@param given any
---@param key string of the function, which may also come first, or alone
---@param make fun(func: function, settings: table): mpmrt.Traced
---@return table settings a copy for the core
---@return mpmrt.Traced?
function objects.prepare(given, key, make)
  if type(given) == "function" then given = { given } end
  if type(given) ~= "table" then return with_glsl(given, "glsl") end
  local place = type(given[1]) == "function" and 1 or key
  local func, settings, rival = given[place], {}, nil
  for name, value in pairs(given) do
    if name ~= place then settings[name] = value end
  end
  for _, name in ipairs { 1, "file", "glsl", "kind" } do
    if settings[name] ~= nil then rival = name == 1 and "glsl" or name end
  end
  -- Beside other code, the key may be a parameter, as acceleration is of a uniform force.
  if func == nil or rival and type(func) ~= "function" then return with_glsl(given, "glsl") end
  if rival then core.fail(("give either the function %s or %s"):format(key, rival)) end
  if type(func) == "string" then
    settings.glsl = func
    return with_glsl(settings, "glsl")
  end
  check.that(type(func) == "function", key, "a function", func)
  local traced = make(func, settings)
  settings.glsl, settings.origin, settings.line = traced.glsl, traced.origin, traced.line
  if settings.buffers ~= nil then
    core.fail "buffers goes with GLSL: a function reads an mpm.sampled"
  end
  settings.buffers = traced.buffers
  return settings, traced
end

---@param object any
---@param glsl string?
---@param traced mpmrt.Traced?
---@param sim mpmrt.Simulation? if the object's code runs in its substeps
function objects.note(object, glsl, traced, sim)
  sources[object], traces[object] = glsl, traced
  if traced and sim then
    stepped[sim] = stepped[sim] or {}
    for _, part in ipairs(stepped[sim]) do
      if rawequal(part, object) then return end
    end
    table.insert(stepped[sim], object)
  end
end

---Forgets the trace of an object that has been removed.
---@param object any
function objects.forget(object) traces[object] = nil end

---@param object any a simulation, a kernel or a specimen that is about to run
local function check_traces(object)
  if traces[object] then trace.check_current(traces[object]) end
  local parts = stepped[object] or {}
  for i = #parts, 1, -1 do
    if traces[parts[i]] then
      trace.check_current(traces[parts[i]])
    else
      table.remove(parts, i)
    end
  end
end

---Makes calls that run traced code check first that it is up to date.
---@param functions table<string, any>
---@param names string
function objects.check_before(functions, names)
  for name in names:gmatch "%S+" do
    local call = functions[name]
    functions[name] = function(object, ...)
      if type(object) ~= "userdata" then return call(object, ...) end
      -- Lua's own message for a wrong number would name this file, and not the script.
      if name == "advance" then
        check.that(tonumber((...)), "the duration", "a number of seconds", (...))
      elseif name == "step" then
        check.that(
          ... == nil or math.tointeger(tonumber((...))),
          "the count",
          "a whole number",
          (...)
        )
      end
      check_traces(object)
      return call(object, ...)
    end
  end
end

for _, class in ipairs { "force", "simulation kernel", "shape" } do
  core.methods(class).glsl = { get = function(object) return sources[object] end }
end

return objects
