-- Lua's operators and indexing, for values that may be symbols or choices.
local graph = require "mpmrt.trace.graph"
local outside = require "mpmrt.trace.outside"
local paths = require "mpmrt.trace.paths"

local values = {
  ---The metatable of a function that a trace has made.
  Closure = {},
  ---@type fun(func: any, ...): ... which the machine provides
  call = nil,
  ---@type table<table, fun(key: any, value: any)> checks of assignments to a function's arguments
  guards = setmetatable({}, { __mode = "k" }),
  ---@type table<table, integer> the length that a list was given, if one of its entries was nil
  holed = setmetatable({}, { __mode = "k" }),
  ---@type string? the name that was last read as nil, as a hint for errors
  missing = nil,
}

local is_choice, is_symbol, map, split = paths.is_choice, graph.is_symbol, paths.map, paths.split

---@param value any not a choice
---@return string
function values.type(value)
  if is_symbol(value) then return value.type == "bool" and "boolean" or "number" end
  return rawequal(debug.getmetatable(value), values.Closure) and "function" or type(value)
end

---@param action string
---@param value any
function values.refuse(action, value)
  local note = value == nil and paths.is_in_branch() and ", on one side of a traced branch"
    or value == nil and values.missing and (" (perhaps '%s')"):format(values.missing)
    or ""
  error(("attempt to %s a %s value%s"):format(action, values.type(value), note), 0)
end

---@param value any
---@param event string
---@return any
local function handler_of(value, event) return rawget(debug.getmetatable(value) or {}, event) end
values.handler_of = handler_of

---Calls `follow` with each value that a key may have, which must be a plain one.
---@param key any
---@param follow fun(key: any): ...
---@return any ...
function values.each_key(key, follow)
  return split(key, function(one)
    if not is_symbol(one) then return follow(one) end
    if one.type == "bool" then return paths.branch(one, follow) end
    if one.form ~= graph.SELECT then
      error("a traced number cannot be a table's key: use mpm.sampled, or compare it with each", 0)
    end
    return paths.branch(
      one[1],
      function(truth) return values.each_key(one[truth and 2 or 3], follow) end
    )
  end)
end

---@param holder any not a choice
---@param key any a plain value
---@return any value nil for what is not a table
function values.raw_get(holder, key)
  if values.type(holder) ~= "table" or key == nil or key ~= key then return nil end
  if paths.owns(holder) then return paths.resolve(rawget(holder, key)) end
  local is_named = type(key) == "string"
  return outside.read(is_named and key or "an entry of a table", rawget, holder, key)
end

---@param holder table
---@param key any a plain value
---@param value any
function values.raw_set(holder, key, value)
  if values.guards[holder] then values.guards[holder](key, value) end
  if not paths.owns(holder) then
    local advice = "copy it to a table of the function's own, or keep it in a field or a state"
    error("a traced function cannot change a table from outside it: " .. advice, 0)
  end
  if key == nil or key ~= key then error("a table's key cannot be nil or NaN", 0) end
  paths.write(holder, key, value)
end

local FIXED_FIELDS = { id = true, dx = true, dimension = true }

---@param object userdata
---@param key any
---@return any
local function read_object(object, key)
  if FIXED_FIELDS[key] then return object[key] end
  local message = "a traced function cannot use %s of a %s, which may change: pass it in params"
  error(message:format(key, tostring(object):match "^[%a ]*"), 0)
end

---@param holder any
---@param key any
---@return any
function values.index(holder, key)
  if is_choice(key) or is_symbol(key) then
    return (values.each_key(key, function(one) return values.index(holder, one) end))
  end
  local value = map(holder, values.raw_get, key)
  local is_missing = paths.is_nil(value)
  if is_missing == false then return value end
  local handler = map(holder, handler_of, "__index")
  if is_missing == true and map(holder, values.type) == "table" and not is_choice(handler) then
    if handler == nil then return nil end
    if values.type(handler) == "function" then return (values.call(handler, holder, key)) end
    return values.index(handler, key)
  end
  return (split(holder, function(one)
    if type(one) == "userdata" then return read_object(one, key) end
    if type(one) == "string" then return values.index(handler_of(one, "__index"), key) end
    if values.type(one) ~= "table" then values.refuse("index", one) end
    return split(values.raw_get(one, key), function(found)
      if found == nil then return values.index(one, key) end
      return found
    end)
  end))
end

---@param holder any
---@param key any
---@param value any
function values.store(holder, key, value)
  split(holder, function(one)
    if type(one) == "userdata" then
      error("a traced function cannot change an object: do that between steps, as in on_frame", 0)
    end
    if values.type(one) ~= "table" then values.refuse("index", one) end
    values.each_key(key, function(name)
      local handler = not values.guards[one] and handler_of(one, "__newindex")
      paths.branch(handler and paths.is_nil(values.raw_get(one, name)) or false, function(is_new)
        if not is_new then return values.raw_set(one, name, value) end
        if values.type(handler) ~= "function" then return values.store(handler, name, value) end
        values.call(handler, one, name, value)
      end)
    end)
  end)
end

---@param list any not a choice
---@return integer
function values.raw_length(list)
  if type(list) == "string" then return #list end
  if values.type(list) ~= "table" then values.refuse("get length of", list) end
  local length = rawlen(list)
  for place = 2, values.holed[list] or 0 do
    paths.step()
    if rawget(list, place - 1) == nil and rawget(list, place) ~= nil then
      error(("entry %d of this list is nil, so it has no definite length"):format(place - 1), 0)
    end
  end
  values.raw_get(list, length + 1) -- so that a longer list counts as a change
  while length > 0 and paths.is_nil(values.raw_get(list, length)) ~= false do
    if values.raw_get(list, length) ~= nil then
      error("a traced value decides this list's length: give it the same entries either way", 0)
    end
    length = length - 1
  end
  return length
end

---@param value any
---@return any
function values.length(value)
  if map(value, values.type) == "table" and map(value, handler_of, "__len") == nil then
    return map(value, values.raw_length)
  end
  return (split(value, function(one)
    if type(one) == "userdata" then return read_object(one, "the length") end
    local handler = handler_of(one, "__len")
    return handler and values.call(handler, one) or values.raw_length(one)
  end))
end

---@param value any
---@return boolean
local function has_one_size(value)
  local function size_of(one) return values.type(one) == "table" and values.length(one) end
  return not (is_choice(value) and is_symbol(map(value, size_of)))
end

---Applies a binary operator: by `of_numbers`, or else by a metamethod. A choice between tables goes
---to their common metamethod whole, so that the code after a branch is traced once.
---@param event string
---@param a any
---@param b any
---@param of_numbers fun(a: any, b: any): any
---@param otherwise fun(a: any, b: any): any
---@return any
local function operate(event, a, b, of_numbers, otherwise)
  a, b = paths.resolve(a), paths.resolve(b)
  if graph.is_number(a) and graph.is_number(b) then return of_numbers(a, b) end
  local handler = map(a, handler_of, event) or map(b, handler_of, event)
  local is_native = type(handler) == "function" and debug.getinfo(handler, "S").what == "C"
  local is_common = handler and not (is_choice(handler) or is_native)
  if is_common and has_one_size(a) and has_one_size(b) then return (values.call(handler, a, b)) end
  if not (is_choice(a) or is_choice(b)) then return otherwise(a, b) end
  return (split(a, function(x)
    return split(b, function(y) return operate(event, x, y, of_numbers, otherwise) end)
  end))
end

local PLAIN = {
  add = function(a, b) return a + b end,
  sub = function(a, b) return a - b end,
  mul = function(a, b) return a * b end,
  mod = function(a, b) return a % b end,
  pow = function(a, b) return a ^ b end,
  div = function(a, b) return a / b end,
  idiv = function(a, b) return a // b end,
  band = function(a, b) return a & b end,
  bor = function(a, b) return a | b end,
  bxor = function(a, b) return a ~ b end,
  shl = function(a, b) return a << b end,
  shr = function(a, b) return a >> b end,
  unm = function(a) return -a end,
  bnot = function(a) return ~a end,
}

---@param name string a metamethod's, without its underscores
---@param a any
---@param b any the same as `a` for a unary operator
---@return any
function values.arithmetic(name, a, b)
  if type(a) == "number" and type(b) == "number" then return PLAIN[name](a, b) end
  local function of_numbers(x, y)
    if not (is_symbol(x) or is_symbol(y)) then return PLAIN[name](x, y) end
    if name == "unm" then return graph.arithmetic("mul", x, -1) end
    return graph.arithmetic(name, x, y)
  end
  return operate("__" .. name, a, b, of_numbers, function(x, y)
    x, y = tonumber(x) or x, tonumber(y) or y
    if graph.is_number(x) and graph.is_number(y) then return of_numbers(x, y) end
    if graph.is_number(x) then x = y end
    if values.type(x) == "table" and not debug.getmetatable(x) then
      error("attempt to perform arithmetic on a plain table: make it an mpm.vector", 0)
    end
    values.refuse("perform arithmetic on", x)
  end)
end

---@param operator "<"|"<="
---@param a any
---@param b any
---@return any condition
function values.compare(operator, a, b)
  local function of_plain(x, y)
    if is_symbol(x) or is_symbol(y) then return graph.compare(operator, x, y) end
    return x < y or operator == "<=" and x == y
  end
  return paths.truth(operate(operator == "<" and "__lt" or "__le", a, b, of_plain, function(x, y)
    if type(x) == "string" and type(y) == "string" then return of_plain(x, y) end
    error(("attempt to compare %s with %s"):format(values.type(x), values.type(y)), 0)
  end))
end

---@param a any not a choice
---@param b any not a choice
---@return any condition
function values.raw_equal(a, b)
  if not (is_symbol(a) or is_symbol(b)) then return rawequal(a, b) end
  if graph.is_number(a) and graph.is_number(b) then return graph.compare("==", a, b) end
  return graph.is_boolean(a) and graph.is_boolean(b) and paths.choose(a, b, graph.negate(b))
end

---@param a any
---@param b any
---@return any condition
function values.equal(a, b)
  local function is_table(value) return values.type(value) == "table" end
  if map(a, is_table) == false or map(b, is_table) == false then
    return map(a, function(x) return map(b, values.raw_equal, x) end)
  end
  return (split(a, function(x)
    return split(b, function(y)
      local are_two = is_table(x) and is_table(y) and not rawequal(x, y)
      local handler = are_two and (handler_of(x, "__eq") or handler_of(y, "__eq"))
      if handler then return paths.truth((values.call(handler, x, y))) end
      return values.raw_equal(x, y)
    end)
  end))
end

---@param a any
---@param b any
---@return any
function values.concatenate(a, b)
  local function join(x, y)
    for _, part in ipairs { { x }, { y } } do
      if is_symbol(part[1]) then error("a traced value cannot become text", 0) end
      if not tonumber(part[1]) and type(part[1]) ~= "string" then
        values.refuse("concatenate", part[1])
      end
    end
    return x .. y
  end
  return operate("__concat", a, b, join, join)
end

return values
