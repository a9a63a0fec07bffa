-- A log of the calls with which a script builds its scene, up to each sim:run. Checkpoints save it,
-- so that an edit can be named. It holds only the values that the script gave, so a change in one
-- of mpmrt's defaults is no edit.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local facts = require "mpmrt.resume.facts"
local script = require "mpmrt.script"

---@class mpmrt.Call
---@field title string
---@field facts mpmrt.Facts
---@field state string? the digest of a file that the script has saved or restored as of this call

---An object that the script has made, held by a weak reference, and the keys that it was given.
---@alias mpmrt.Made { title: string, held: any[], keys: string[] }

local call_log = {}

local MOST_CALLS, MOST_SHAPE_FACTS = 1000, 24 -- beyond these, only a digest is kept

---@param words string
---@return table<string, true>
local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

-- The classes and the methods whose calls cannot change a simulation.
local HARMLESS_CLASSES = set_of "shape surface snapshot window"
local HARMLESS = set_of [[read totals ledger health diagnostics memory profile hash render export
  surface inspect pick save snapshot buffer magnetic_field_at reduce release close saved fields
  sum min max sample raycast compile]]

---@type mpmrt.Call[], table<string, integer>
local calls, made = {}, {}
local is_paused = false

---@type mpmrt.Made[]
local parts = {}

function call_log.reset()
  calls, made, parts = {}, {}, {}
end

local Pause = { __close = function(pause) is_paused = pause.was_paused end }

---Stops logging until the result is closed. The calls that a run's handlers make need no log, since
---a checkpoint holds their effects.
---@return table
function call_log.pause()
  local pause = setmetatable({ was_paused = is_paused }, Pause)
  is_paused = true
  return pause
end

---@param title string
---@param found mpmrt.Facts
local function note(title, found)
  if #calls < MOST_CALLS then return table.insert(calls, { title = title, facts = found }) end
  local rest = calls[MOST_CALLS + 1] or { title = "the script's later calls", facts = {} }
  rest.facts[""] = "#" .. core.digest((rest.facts[""] or "") .. title .. facts.summary(found))
  calls[MOST_CALLS + 1] = rest
end

---@param ... any
---@return mpmrt.Facts
local function describe(...)
  local given = select("#", ...) == 1 and type((...)) == "table" and ... or { ... }
  local found = facts.of(given)
  found.origin, found.line = nil, nil -- where GLSL stands in the script
  return found
end

---Replaces each file's name by a description of its contents, so that moving a file is no edit.
---@param found mpmrt.Facts
---@param settings any
local function describe_files(found, settings)
  for key, value in pairs(type(settings) == "table" and settings or { settings }) do
    local description = type(value) == "string" and script.describe_input(value)
    if description then found[type(key) == "string" and key or ""] = description end
  end
end

local watch_assignments

---@param name string
---@param call function
---@param is_method boolean?
---@return function
local function watched(name, call, is_method)
  return core.anchored(function(...)
    if is_paused then return (call(...)) end
    local _ <close> = call_log.pause()
    local first = is_method and 2 or 1
    local found, settings = describe(select(first, ...)), select(first, ...)
    local result = call(...)
    describe_files(found, settings)
    local title = is_method and ("%s:%s"):format(facts.objects[...] or "a part", name) or name
    if type(result) == "userdata" then
      local class = tostring(result):match "^[^:]*"
      made[class] = (made[class] or 0) + 1
      title = ("%s %d"):format(class, made[class])
      facts.objects[result] = title
      watch_assignments(debug.getmetatable(result))
      local held = setmetatable({ result }, { __mode = "v" })
      table.insert(parts, { title = title, held = held, keys = check.sorted_keys(found) })
    end
    note(title, found)
    if name == "restore" and type(settings) == "string" then
      calls[#calls].state = core.digest_file(script.locate(settings, true))
    end
    return result
  end)
end

---@param events table the metatable that all objects share
function watch_assignments(events)
  if events.__name ~= "mpmrt.object" then return end
  local assign = events.__newindex
  watch_assignments = function() end
  function events.__newindex(object, key, value)
    if is_paused or HARMLESS[key] then return assign(object, key, value) end
    local _ <close> = call_log.pause()
    assign(object, key, value)
    note(facts.objects[object] --[[@as string?]] or "a part", facts.of { [key] = value })
  end
end

---Logs a digest of the state that each sim:save writes, for find_saved_state.
local function watch_saving()
  local methods = core.methods "simulation"
  local save = methods.save
  methods.save = core.anchored(function(sim, path)
    save(sim, path)
    if not is_paused and calls[1] then calls[#calls].state = core.digest_file(path) end
  end)
end

---Describes each new shape, but does not log it: a shape matters only in the calls that use it.
local function watch_shapes()
  local new_shape = core.shape
  ---@diagnostic disable-next-line: duplicate-set-field
  function core.shape(kind, settings)
    local shape = new_shape(kind, settings)
    if is_paused then return shape end
    local found = describe(settings)
    describe_files(found, settings)
    found[""] = kind
    local is_large = #check.sorted_keys(found) > MOST_SHAPE_FACTS
    facts.objects[shape] = is_large and { [""] = facts.summary(found) } or found
    return shape
  end
end

---Starts logging, which only a script with checkpoints pays for. Every method is logged unless it
---is listed as harmless.
---@param mpm table
function call_log.watch(mpm)
  for name in pairs(set_of "simulation model buffer kernel") do
    mpm[name] = watched("mpm." .. name, mpm[name])
  end
  for name in pairs(set_of "grid_channel grid_kernel grid_write") do
    core[name] = watched(name, core[name], true)
  end
  watch_shapes()
  watch_saving()
  for class, methods in pairs(debug.getregistry()["mpmrt.methods"]) do
    for name, method in pairs(HARMLESS_CLASSES[class:match "^%a+"] and {} or methods) do
      local is_run = class == "simulation" and name == "run"
      if type(method) == "function" and not (HARMLESS[name] or is_run) then
        methods[name] = watched(name, method, true)
      end
    end
  end
end

---@return mpmrt.Call[] calls that were logged since the last take
---@return mpmrt.Made[] parts
function call_log.take()
  local taken_calls, taken_parts = calls, parts
  calls, parts = {}, {}
  return taken_calls, taken_parts
end

---A script may build a state and save it on its first run, and restore that file on later runs.
---Such a restore stands for the old calls that led up to the save.
---@param old mpmrt.Call[]
---@param first integer
---@param call mpmrt.Call?
---@return integer? place of the last old call that `call` stands for
local function find_saved_state(old, first, call)
  if not (call and call.state and call.title:find ":restore$") then return nil end
  local found
  for place = math.max(first - 1, 1), #old do
    local is_same = old[place].state == call.state
    if found and not (is_same and old[place].title == call.title) then break end
    found = is_same and place or nil
    if found and place >= first and old[place].title == call.title then break end
  end
  return found
end

---@param call mpmrt.Call?
---@return string
local function phrase(call)
  return call and call.title .. " " .. facts.summary(call.facts) or "sim:run"
end

---Adds a phrase to `changes` for each difference, up to the first call that has no counterpart.
---@param changes string[]
---@param old mpmrt.Call[]
---@param new mpmrt.Call[]
function call_log.compare(changes, old, new)
  local place = 1
  for i = 1, #new + 1 do
    local before, now, last = old[place], new[i], find_saved_state(old, place, new[i])
    if not last and (before or {}).title ~= (now or {}).title then
      local message = "the script has %s where it had %s"
      return table.insert(changes, message:format(phrase(now), phrase(before)))
    elseif not last and now then
      facts.compare(changes, now.title, before.facts, now.facts)
    end
    place = (last or place) + 1
  end
end

return call_log
