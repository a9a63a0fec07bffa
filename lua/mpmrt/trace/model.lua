-- Turns a material model that is written in Lua into the GLSL of one.
local arguments = require "mpmrt.trace.arguments"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local emit = require "mpmrt.trace.emit"
local trace = require "mpmrt.trace"
local values = require "mpmrt.trace.values"

local FUNCTIONS = {
  { "kirchhoff_stress", "mat3", "Params _m, inout Point _p", is_required = true },
  { "wave_speed", "float", "Params _m, Point _p", is_required = true },
  { "kinematic_viscosity", "float", "Params _m, Point _p" },
  { "energy_density", "float", "Params _m, Point _p" },
  { "max_expansion", "float", "Params _m" },
}
local FLAGS = { "keeps_only_volume", "fills_space" }
local KEYS = { "name", "description", "params", "state", table.unpack(FLAGS) }
for _, row in ipairs(FUNCTIONS) do
  KEYS[#KEYS + 1] = row[1]
end

local RANGES = { any = "ANY", positive = "POSITIVE", non_negative = "NON_NEGATIVE" }
local DEFAULTS = { required = "REQUIRED", auto = "AUTO", none = "NONE" }
local PARAM_KEYS = { "default", "range", "unit", "meaning", "at_most", "direction" }
local STATE_KEYS = { "default", "range", "unit", "meaning" }

---@param name string
---@param text any
---@return string
local function quoted(name, text)
  local is_valid = text == nil or type(text) == "string" and not text:find '[%c"]'
  check.that(is_valid, name, "one line of text, with no double quote", text)
  return '"' .. (text or "") .. '"'
end

---@param name string
---@param range any
---@return string
local function range_text(name, range)
  if RANGES[range or "any"] then return RANGES[range or "any"] end
  local low, high
  if type(range) == "table" then
    low, high = range[1], range[2]
  end
  local expected = "{ low, high }, 'positive', 'non_negative' or 'any'"
  check.that(check.is_finite(low) and check.is_finite(high), name .. ".range", expected, range)
  return ("RANGE(%.17g, %.17g)"):format(low, high)
end

---@param group "params"|"state"
---@param name string
---@param given any a default, or a table with the keys, of which the first four may go by place
---@return table
local function entry_of(group, name, given)
  local keys, entry = group == "params" and PARAM_KEYS or STATE_KEYS, {}
  trace.check_name(group == "params" and "parameter" or "state", name)
  for key, value in pairs(type(given) == "table" and given or { given }) do
    entry[STATE_KEYS[key] or key] = value
  end
  check.keys(group .. "." .. name, entry, keys)
  return entry
end

---@param group "params"|"state"
---@param name string
---@param entry table
---@return string
local function declaration(group, name, entry)
  local path, default = group .. "." .. name, entry.default
  local meaning = quoted(path .. ".meaning", entry.meaning)
  if entry.direction then
    if default or entry.range or entry.unit then
      core.fail(path .. " is a direction, with only a meaning")
    end
    return ("DIRECTION(%s, %s)\n"):format(name, meaning)
  end
  if default == nil then default = group == "state" and 0 or "required" end
  local text = check.is_finite(default) and ("%.17g"):format(default) or DEFAULTS[default]
  check.that(text, path .. ".default", "a number, 'auto' or 'none'", default)
  local notes = quoted(path .. ".unit", entry.unit) .. ", " .. meaning
  if group == "params" then
    return ("PARAM(%s, %s, %s, %s)\n"):format(name, text, range_text(path, entry.range), notes)
  end
  if (entry.range or "any") ~= "any" then
    core.fail(path .. " takes no range, as none is enforced")
  end
  return ("STATE(%s, %s, %s)\n"):format(name, text, notes)
end

---@param settings table
---@return string declarations
---@return table<string, mpmrt.Member> params
---@return table<string, mpmrt.Member> point
local function declare(settings)
  local text, ceilings, params = "", "", { density = { type = "float" } }
  local point = { H = { type = "mat3", is_writable = true }, L = { type = "mat3" } }
  point.dt, point.temperature = { type = "float" }, { type = "float" }
  for _, group in ipairs { "params", "state" } do
    local entries = settings[group] or {}
    check.that(type(entries) == "table" and entries[1] == nil, group, "a table by name", entries)
    for _, name in ipairs(check.sorted_keys(entries)) do
      local entry, members =
        entry_of(group, name, entries[name]), group == "state" and point or params
      text = text .. declaration(group, name, entry)
      members[name] =
        { type = entry.direction and "vec3" or "float", is_writable = group == "state" }
      if entry.at_most then
        trace.check_name("parameter", entry.at_most)
        ceilings = ceilings .. ("AT_MOST(%s, %s)\n"):format(name, entry.at_most)
      end
    end
  end
  for _, flag in ipairs(FLAGS) do
    check.that(type(settings[flag] or false) == "boolean", flag, "true or false", settings[flag])
    text = text .. (settings[flag] and flag:upper() .. "\n" or "")
  end
  return text .. ceilings, params, point
end

---@param settings table
---@return mpmrt.Traced
local function trace_model(settings)
  local _ <close> = core.c_locale()
  check.keys("model", settings, KEYS)
  local glsl, params, point = declare(settings)
  local seen, readings, first = {}, {}, nil
  for name, member in pairs(point) do
    seen[name] = { type = member.type }
  end
  for _, row in ipairs(FUNCTIONS) do
    local name, kind, parameters = table.unpack(row)
    local func, changes_point = settings[name], parameters:find "inout" ---@type any, any
    if func ~= nil or row.is_required then
      check.that(type(func) == "function", name, "a function", func)
      local part = trace.of(func, function()
        local state = parameters:find "Point"
          and arguments.record("member", "_p.", changes_point and point or seen)
        local result = values.call(func, arguments.record("parameter", "_m.", params), state)
        local statements = state and arguments.changes(state, "_p.") or {}
        table.insert(statements, arguments.result(kind, result, name))
        return emit.func(("%s %s(%s)"):format(kind, name, parameters), statements)
      end)
      glsl, first = glsl .. part.glsl, first or part
      table.move(part.readings, 1, #part.readings, #readings + 1, readings)
    end
  end
  return {
    glsl = glsl,
    origin = assert(first).origin,
    line = assert(first).line,
    readings = readings,
    again = function() return trace_model(settings) end,
  }
end

---@param settings any
---@return mpmrt.Traced? trace nil if the model is not written in Lua
return function(settings)
  for _, row in ipairs(type(settings) == "table" and FUNCTIONS or {}) do
    if settings[row[1]] ~= nil then return trace_model(settings) end
  end
end
