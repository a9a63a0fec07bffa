-- What a trace does in place of each of Lua's own functions. It refuses those that are not here.
local core = require "mpmrt.core"
local graph = require "mpmrt.trace.graph"
local outside = require "mpmrt.trace.outside"
local paths = require "mpmrt.trace.paths"
local values = require "mpmrt.trace.values"

---@type table<function, function> a stand-in takes and returns symbols and choices
local library = {}

local apply, arithmetic, choose = graph.apply, values.arithmetic, paths.choose

---@param func function
---@return function func called with each combination of the values that its arguments may have
local function on_each(func)
  local function spread(first, ...)
    local given = table.pack(...)
    for i = first, given.n do
      if paths.is_choice(given[i]) then
        return paths.split(given[i], function(one)
          local settled = table.move(given, 1, given.n, 1, {})
          settled[i] = one
          return spread(i + 1, table.unpack(settled, 1, given.n))
        end)
      end
    end
    return func(...)
  end
  return function(...) return spread(1, ...) end
end

---Adds a function of numbers and strings, which runs as it is unless it is given a symbol.
---@param name string
---@param plain function
---@param traced function?
local function add_pure(name, plain, traced)
  library[plain] = on_each(function(...)
    local given, has_symbol = table.pack(...), false
    for i = 1, given.n do
      has_symbol = has_symbol or graph.is_symbol(given[i])
    end
    for i = 1, given.n do
      local kind = values.type(given[i])
      if kind == "table" or kind == "userdata" or has_symbol and kind ~= "number" then
        error(("bad argument #%d to '%s' in a traced function (got %s)"):format(i, name, kind), 0)
      end
    end
    if has_symbol and not traced then error(name .. " cannot take a traced value", 0) end
    return (has_symbol and traced or plain)(...)
  end)
end

local function floor(x)
  return x.type == "int" and x or graph.mark_whole(apply("floor(%s)", x), true)
end

local function negative(x) return arithmetic("unm", x, x) end
local function ceil(x) return negative(floor(negative(x))) end
local function truncate(x) return choose(values.compare("<", x, 0), ceil(x), floor(x)) end
local function log(x) return graph.is_symbol(x) and graph.log(x) or math.log(x) end

local function abs(x)
  if not graph.is_symbol(x) then return math.abs(x) end
  if x.type == "int" then return graph.int(0, math.max(-x.low, x.high), "abs(%s)", x) end
  return graph.mark_whole(apply("abs(%s)", x), graph.is_whole(x))
end

---Compares as Lua's math.min and math.max do, which settles what they make of a NaN.
---@param is_max boolean
---@return function
local function extreme(is_max)
  return function(best, ...)
    for _, x in ipairs { ... } do
      best = choose(values.compare("<", is_max and best or x, is_max and x or best), x, best)
    end
    return best
  end
end

local MATH = {
  abs = abs,
  floor = floor,
  ceil = ceil,
  min = extreme(false),
  max = extreme(true),
  log = function(x, base) return base and arithmetic("div", log(x), log(base)) or log(x) end,
  atan = function(y, x) return apply("lua_atan(%s, %s)", y, x or 1) end,
  asin = function(x) return apply("lua_asin(%s)", x) end,
  acos = function(x) return apply("lua_acos(%s)", x) end,
  deg = function(x) return arithmetic("mul", x, 180 / math.pi) end,
  rad = function(x) return arithmetic("mul", x, math.pi / 180) end,
  modf = function(x) return graph.float(truncate(x)), arithmetic("sub", x, truncate(x)) end,
  fmod = function(x, y)
    local size = arithmetic("mod", abs(x), abs(y))
    return choose(values.compare("<", x, 0), negative(size), size)
  end,
}
for name in ("sqrt exp sin cos tan"):gmatch "%S+" do
  MATH[name] = function(x) return apply(name .. "(%s)", x) end
end
for name, plain in pairs(math) do
  local is_alias = name == "atan2" -- some builds of Lua keep it, as the same function as atan
  if type(plain) == "function" and not is_alias then
    add_pure("math." .. name, plain, MATH[name])
  end
end
for name in ("byte char find format len lower match rep reverse sub upper"):gmatch "%S+" do
  add_pure("string." .. name, string[name])
end
add_pure("tostring", tostring)
add_pure("tonumber", tonumber)

for func, advice in pairs {
  [math.random] = "math.random: draw the numbers first, into params, a field or mpm.sampled",
  [print] = "print, since it runs on the GPU: call it on plain numbers to see its values",
  [pcall] = "pcall, since the GPU has no errors to catch: test with if",
} do
  library[func] = function() error("a traced function cannot call " .. advice, 0) end
end

local function raise(message)
  local text = type(message) == "string" and message or "an error"
  local note = " (a traced value leads here, and the GPU cannot raise an error: return a value)"
  error(text .. (paths.is_in_branch() and note or ""), 0)
end
library[error], library[core.fail] = raise, raise

library[assert] = function(...)
  local value, message = ...
  paths.branch(paths.truth(value), function(holds)
    if not holds then raise(message or "assertion failed!") end
  end)
  return ...
end

library[type] = function(value) return paths.map(value, values.type) end
library[rawequal] = on_each(function(a, b)
  return rawequal(a, b) or values.raw_equal(a, b) -- a symbol is itself, even if it is NaN
end)
library[rawlen] = function(list) return paths.map(list, values.raw_length) end

library[rawget] = function(holder, key)
  return (values.each_key(key, function(one) return paths.map(holder, values.raw_get, one) end))
end

library[rawset] = function(holder, key, value)
  paths.split(holder, function(one)
    values.each_key(key, function(name) values.raw_set(one, name, value) end)
  end)
  return holder
end

library[select] = function(which, ...)
  local given = table.pack(...)
  return values.each_key(which, function(n) return select(n, table.unpack(given, 1, given.n)) end)
end

library[getmetatable] = function(value)
  return paths.map(value, function(one)
    if values.type(one) == "table" then return getmetatable(one) end
  end)
end

library[setmetatable] = on_each(function(made, events)
  local is_new = values.type(made) == "table" and paths.is_new(made) and not values.guards[made]
  if not is_new or events and (paths.owns(events) or rawget(events, "__gc")) then
    error("setmetatable here takes a table that was just made, and a metatable from outside", 0)
  end
  return setmetatable(made, events)
end)

local function next_item(list, i)
  local value = values.index(list, i + 1)
  return choose(paths.is_nil(value), nil, i + 1), value
end
library[next_item] = on_each(next_item)
library[ipairs] = function(list) return next_item, list, 0 end

---@param holder table
---@return any[] keys in an order that is the same in every run
local function keys_of(holder)
  local keys = {}
  for key in next, holder do
    paths.step()
    if type(key) ~= "number" and type(key) ~= "string" then
      error("a traced function can loop only over keys that are numbers or strings", 0)
    end
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return type(a) < type(b) or type(a) == type(b) and a < b end)
  return keys
end

local function count_keys(holder)
  local count = 0
  for _ in next, holder do
    count = count + 1
  end
  return count
end

library[next] = on_each(function(holder, last)
  if values.type(holder) ~= "table" then values.refuse("loop over", holder) end
  if not paths.owns(holder) then outside.read("a table's keys", count_keys, holder, count_keys) end
  return values.each_key(last, function(after)
    for _, key in ipairs(keys_of(holder)) do
      local follows = after == nil
        or type(after) < type(key)
        or type(after) == type(key) and after < key
      local value = values.raw_get(holder, key)
      if follows and value ~= nil then
        if paths.is_nil(value) == false then return key, value end
        error("a traced value decides this table's keys: give it the same entries either way", 0)
      end
    end
    return nil
  end)
end)

library[pairs] = on_each(function(holder)
  local handler = values.handler_of(holder, "__pairs")
  if handler then return values.call(handler, holder) end
  return next, holder, nil
end)

---@param place any
---@return integer
local function plain_place(place)
  return math.tointeger(place) or error("a place in a list must be a plain whole number here", 0)
end

library[table.pack] = function(...)
  local list = paths.own(table.pack(...))
  values.holed[list] = list.n
  return list
end

library[table.unpack] = function(list, first, last)
  local items = {}
  first, last = plain_place(first or 1), plain_place(last or values.length(list))
  for i = first, last do
    paths.step()
    items[i] = values.index(list, i)
  end
  return table.unpack(items, first, last)
end

library[table.insert] = function(list, ...)
  local length, count = plain_place(values.length(list)), select("#", ...)
  local place = count == 2 and plain_place((...)) or length + 1
  if count < 1 or count > 2 or place < 1 or place > length + 1 then
    error("bad arguments to 'insert'", 0)
  end
  for i = length, place, -1 do
    paths.step()
    values.store(list, i + 1, values.index(list, i))
  end
  values.store(list, place, (select(count, ...)))
end

return library
