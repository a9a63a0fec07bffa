-- Builds the globals of an untrusted script. The runtime's own modules keep the real globals, so
-- the script gets only copies of the tables that they rely on, and can see only its own metatables.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local mpm = require "mpmrt"
local options = require "mpmrt.base.options"
local random = require "mpmrt.script.random"
local script = require "mpmrt.script"
local stand_ins = require "mpmrt.trace.library"

local sandbox = {}

local HARMLESS = [[_VERSION assert error ipairs next pairs pcall print rawequal rawget rawlen rawset
  select tonumber tostring type coroutine math string table utf8]]

---@generic T
---@param value T
---@return T
local function copy(value)
  if type(value) ~= "table" then return value end
  local same = {}
  for key, item in pairs(value) do
    same[key] = item
  end
  return same
end

---@param globals table
local function add_metatables(globals)
  local own = setmetatable({}, { __mode = "k" })
  function globals.setmetatable(value, events)
    if type(events) == "table" and rawget(events, "__gc") ~= nil then
      core.fail "the sandbox allows no __gc, since Lua does not count a finalizer's instructions"
    end
    setmetatable(value, events)
    own[value] = true
    return value
  end
  function globals.getmetatable(value) return own[value] and getmetatable(value) or nil end
  stand_ins[globals.setmetatable] = stand_ins[setmetatable]
  stand_ins[globals.getmetatable] = stand_ins[getmetatable]
end

-- Closes two gaps in the count of instructions: Lua's hook misses a short coroutine, and the
-- handler of the error that ends the script.
---@param globals table
local function add_counting(globals)
  for _, name in ipairs { "create", "wrap" } do
    globals.coroutine[name] = function(body)
      core.count_coroutine()
      return coroutine[name](body)
    end
  end
  function globals.xpcall(body, handler, ...)
    local function handle(err) return core.is_exhausted() and err or handler(err) end
    return xpcall(body, handle, ...)
  end
  function globals.collectgarbage(option)
    return collectgarbage(option == "count" and "count" or "collect")
  end
end

---@param globals table
---@param folder string
local function add_loading(globals, folder)
  -- The chunk's name is bracketed, so that it cannot pass for a file or for the runtime's code.
  function globals.load(text, name, _, environment)
    return load(text, ("=[%s]"):format(name or "load"), "t", environment or globals)
  end
  function globals.loadfile(name, _, environment)
    check.that(type(name) == "string", "the file", "a path", name)
    local is_found, path = pcall(script.read_input, name)
    if not is_found then return nil, path end
    return files.load(path, environment or globals)
  end
  function globals.dofile(name) return assert(globals.loadfile(name))() end

  ---@type table<string, any>
  local loaded = { mpmrt = copy(mpm) }
  function globals.require(name)
    check.that(type(name) == "string", "the module", "a name", name)
    if loaded[name] ~= nil then return loaded[name] end
    local stem = folder .. "/" .. name:gsub("%.", "/")
    for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
      if not core.refusal_to_read(path) and files.exists(path) then
        local module = assert(globals.loadfile(path))(name)
        loaded[name] = module == nil or module
        return loaded[name]
      end
    end
    core.fail(("the sandbox has no module '%s': only mpmrt, and Lua beside the scene"):format(name))
  end
end

---Restricts the runtime's access to files, and begins to count memory and instructions.
---@param folder string whose files the script may read
---@param limits { max_memory: number?, max_instructions: number? }
---@return table globals
function sandbox.enter(folder, limits)
  core.confine {
    inputs = folder,
    out = options.out,
    max_memory = limits.max_memory,
    max_instructions = limits.max_instructions,
  }
  local globals = {}
  for name in HARMLESS:gmatch "%S+" do
    globals[name] = copy(_G[name])
  end
  globals._G, globals.string.dump = globals, nil
  add_metatables(globals)
  add_counting(globals)
  add_loading(globals, folder)
  return globals
end

---Implements mpmrt_lua_load_sandboxed.
---@param path string
---@param settings table
---@return function
function sandbox.load_for_host(path, settings)
  check.that(type(path) == "string", "the scene", "a path", path)
  check.keys("sandbox", settings, { "out", "max_memory", "max_instructions" })
  options.out = settings.out or options.out
  random.begin()
  local chunk, problem = files.load(path, sandbox.enter(files.folder_of(path), settings))
  return chunk or error(problem, 0)
end

return sandbox
