-- Turns the Lua functions of forces, kernels, channels and shapes into GLSL. docs/tracing.md says
-- what can be traced, and trace/machine.lua how.
local arguments = require "mpmrt.trace.arguments"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local emit = require "mpmrt.trace.emit"
local graph = require "mpmrt.trace.graph"
local machine = require "mpmrt.trace.machine"
local outside = require "mpmrt.trace.outside"
local paths = require "mpmrt.trace.paths"
local samples = require "mpmrt.trace.samples"
local values = require "mpmrt.trace.values"

---@class mpmrt.Traced
---@field glsl string
---@field origin string the function's file
---@field line integer
---@field width integer? how many numbers a function of a particle returns
---@field buffers table<string, mpmrt.Buffer>?
---@field readings mpmrt.OutsideRead[]
---@field again fun(): mpmrt.Traced

local trace = {}

---@type table<mpmrt.Simulation, table<any, true>> the channels that each simulation has been given
trace.channels = setmetatable({}, { __mode = "k" })

---@param func function
---@param write fun(traced: mpmrt.Traced): string calls it on symbols, and returns its GLSL
---@param may_have_buffers boolean?
---@return mpmrt.Traced
function trace.of(func, write, may_have_buffers)
  local _ <close> = core.c_locale()
  local info = debug.getinfo(func, "S")
  if info.what == "C" then core.fail "a traced function must be written in Lua" end
  local traced = { origin = info.short_src, line = math.max(info.linedefined, 1) }
  samples.begin(may_have_buffers)
  local glsl, readings = machine.trace(func, function() return write(traced) end)
  local declarations, buffers = samples.finish()
  traced.glsl, traced.buffers, traced.readings = declarations .. glsl, buffers, readings
  function traced.again() return trace.of(func, write, may_have_buffers) end
  return traced
end

---@param what string
---@param name any
function trace.check_name(what, name)
  local is_name = type(name) == "string" and name:find "^[A-Za-z][A-Za-z0-9_]*$"
  check.that(is_name, "the name of a " .. what, "a letter, then letters, digits or _", name)
end

---@param sim mpmrt.Simulation
---@param params any
---@param uniforms string the names that are given beside the params
---@return table<string, mpmrt.Member>
local function members_of_params(sim, params, uniforms)
  check.that(params == nil or type(params) == "table", "params", "a table", params)
  local members = {}
  for name in uniforms:gmatch "%S+" do
    members[name] = { type = "float" }
  end
  for name, value in pairs(params or {}) do
    trace.check_name("parameter", name)
    local kind = ({ number = "float", boolean = "bool", table = "vec" .. sim.dimension })[type(
      value
    )]
    check.that(kind, "params." .. name, "a number, a boolean or a vector", value)
    members[name] = { type = kind }
  end
  return members
end

---@param sim mpmrt.Simulation
---@param kind string a field's or a channel's type
---@return string type in GLSL
local function glsl_type(sim, kind)
  return ({ vector = "vec" .. sim.dimension, matrix = "mat" .. sim.dimension })[kind] or kind
end

---@param sim mpmrt.Simulation
---@param is_writable boolean
---@return table<string, mpmrt.Member>
local function members_of_channels(sim, is_writable)
  local members = {}
  for channel in pairs(trace.channels[sim] or {}) do
    local exists, fields = pcall(core.fields, channel)
    if exists then
      members[fields.name] = { type = glsl_type(sim, fields.type), is_writable = is_writable }
    end
  end
  return members
end

---@param sim mpmrt.Simulation
---@param is_writable boolean
---@return table<string, mpmrt.Member>
local function members_of_particle(sim, is_writable)
  local members = { grid = { members = members_of_channels(sim, false) } }
  for name, field in pairs(sim:fields()) do
    members[name] =
      { type = glsl_type(sim, field.type), is_writable = is_writable and field.writable }
  end
  return members
end

---@param sim mpmrt.Simulation
---@param func function
---@param params mpmrt.Params?
---@return mpmrt.Traced
function trace.force(sim, func, params)
  local members, kind = members_of_params(sim, params, "dt dx"), "vec" .. sim.dimension
  return trace.of(func, function()
    local x, v = arguments.input(kind, "_x"), arguments.input(kind, "_v")
    local p = arguments.record("parameter", "", members)
    local result = values.call(func, x, v, arguments.input("float", "_t"), p)
    local signature = "vecd acceleration(vecd _x, vecd _v, float _t)"
    return emit.func(signature, { arguments.result(kind, result, "acceleration") })
  end, true)
end

---@param sim mpmrt.Simulation
---@param func function
---@param params mpmrt.Params?
---@param is_of_nodes boolean?
---@return mpmrt.Traced
function trace.kernel(sim, func, params, is_of_nodes)
  local uniforms, kind = members_of_params(sim, params, "dt dx time"), "vec" .. sim.dimension
  local members = (is_of_nodes and members_of_channels or members_of_particle)(sim, true)
  if is_of_nodes then
    members.position, members.mass = { type = kind }, { type = "float" }
    members.velocity = { type = kind, is_writable = true }
  end
  return trace.of(func, function()
    local subject = arguments.record("field", "_p.", members)
    if values.call(func, subject, arguments.record("parameter", "", uniforms)) ~= nil then
      error("update returns nothing: assign the fields of its first argument", 0)
    end
    local signature = ("void update(inout %s _p)"):format(is_of_nodes and "Node" or "Particle")
    return emit.func(signature, arguments.changes(subject, "_p."))
  end, true)
end

---Traces `func(particle, p)`, which returns a number, a vector, or a boolean that counts as 1 or 0.
---@param sim mpmrt.Simulation
---@param func function
---@param name string of the GLSL's function, which takes a Particle
---@param params mpmrt.Params?
---@return mpmrt.Traced
function trace.of_particle(sim, func, name, params)
  local uniforms = members_of_params(sim, params, "dt dx time")
  local members = members_of_particle(sim, false)
  return trace.of(func, function(traced)
    local particle = arguments.record("field", "_p.", members)
    local result = values.call(func, particle, arguments.record("parameter", "", uniforms))
    if graph.is_boolean(result) then result = paths.choose(result, 1, 0) end
    local kind = arguments.type_of(result)
    traced.width = tonumber(kind:sub(4)) or 1
    local signature = ("%s %s(Particle _p)"):format(kind, name)
    return emit.func(signature, { arguments.result(kind, result, "the function") })
  end)
end

---@param func function
---@param dimension integer
---@return mpmrt.Traced
function trace.distance(func, dimension)
  return trace.of(func, function()
    local result = values.call(func, arguments.input("vec" .. dimension, "_x"))
    return emit.func(
      "float distance_to(vecd _x)",
      { arguments.result("float", result, "distance") }
    )
  end)
end

---Refuses to go on with GLSL that its function would no longer give.
---@param traced mpmrt.Traced
function trace.check_current(traced)
  local change = outside.find_change(traced.readings)
  if not change then return end
  local is_traced, now = pcall(traced.again)
  local is_same = is_traced and now.glsl == traced.glsl
  for block, buffer in pairs(is_same and traced.buffers or {}) do
    is_same = is_same and now.buffers[block] == buffer
  end
  if not is_same then
    local message = "%s has changed since the function at %s:%d was traced, and the GPU has the "
      .. "old value: make it one of the params and assign that, or make the object again"
    core.fail(message:format(change.name, traced.origin, traced.line))
  end
  traced.readings = now.readings
end

return trace
