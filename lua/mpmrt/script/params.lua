-- A script's parameters: its defaults, and the name=value arguments that replace them.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local options = require "mpmrt.base.options"
local usage = require "mpmrt.base.usage"

local params = {
  ---@type table<string, { default: any, value: any }> those that the script has declared
  known = {},
}

local BOOLEANS = { ["true"] = true, yes = true, on = true, ["1"] = true }
for _, word in ipairs { "false", "no", "off", "0" } do
  BOOLEANS[word] = false
end

---@param text string
---@return number?
local function to_number(text)
  local number = tonumber(text)
  return check.is_finite(number) and number or nil
end

---@param text string
---@return number[]?
local function to_numbers(text)
  local numbers = {}
  for item in ((text:match "^%s*{(.*)}%s*$" or text) .. ","):gmatch "([^,]*)," do
    local number = to_number(item)
    if not number then return nil end
    numbers[#numbers + 1] = number
  end
  return numbers
end

---By the type of the default: how to read a value, and what to call it.
---@type table<string, { noun: string, read: fun(text: string): any }>
local KINDS = {
  number = { read = to_number, noun = "a finite number" },
  boolean = { read = function(text) return BOOLEANS[text:lower()] end, noun = "true or false" },
  string = { read = tostring, noun = "text" },
  table = { read = to_numbers, noun = "numbers with commas between them" },
}

---Refuses a name=value argument that the script has not declared.
function params.check_all_taken()
  for _, name in ipairs(check.sorted_keys(options.overrides)) do
    if not params.known[name] then
      local message = core.unknown("parameter", name, check.sorted_keys(params.known))
      usage.fail(next(params.known) and message or message .. "; the script takes none")
    end
  end
end

---@param name string
---@param kind { noun: string, read: fun(text: string): any }
---@param text string
---@return any
local function read(name, kind, text)
  local _ <close> = core.c_locale()
  local value = kind.read(text)
  if value == nil then usage.fail(("%s must be %s, but is '%s'"):format(name, kind.noun, text)) end
  return value
end

---@param name string
---@param default any
---@return any
local function value_of(name, default)
  local kind, text = KINDS[type(default)], options.overrides[name]
  check.that(kind, "the default of " .. name, "a number, boolean, string or list", default)
  if not text then return default end
  -- Every case of a sweep parses all of the values, so that a mistake shows before hours are spent.
  for _, other in ipairs(options.swept and options.swept[name] or {}) do
    read(name, kind, other)
  end
  return read(name, kind, text)
end

---@param values table
---@param name any
local function explain_missing(values, name)
  if type(name) == "string" then
    core.fail(core.unknown("parameter", name, check.sorted_keys(values)))
  end
end

---@generic T: table
---@param defaults T
---@return T
function params.declare(defaults)
  check.that(type(defaults) == "table", "the argument of params", "a table", defaults)
  for name in pairs(defaults) do
    check.that(type(name) == "string", "the name of a parameter", "a string", name)
    params.known[name] = { default = defaults[name] }
  end
  params.check_all_taken()
  local values = {}
  for _, name in ipairs(check.sorted_keys(defaults)) do
    values[name] = value_of(name, defaults[name])
    params.known[name].value = values[name]
  end
  return setmetatable(values, { __index = explain_missing })
end

---@return string digest that tells one script, with the values of its parameters, from another
function params.scene()
  local _ <close> = core.c_locale()
  local words = { options.code_digest or "" }
  for _, name in ipairs(check.sorted_keys(params.known)) do
    local value = params.known[name].value
    words[#words + 1] = name
    for _, item in ipairs(type(value) == "table" and value or { value }) do
      words[#words + 1] = math.type(item) and ("%.17g"):format(item)
        or type(item) == "table" and "table"
        or tostring(item)
    end
  end
  return core.digest(table.concat(words, "\0"))
end

return params
