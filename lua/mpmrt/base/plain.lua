-- Serializes plain Lua data as text, without loss, for checkpoints and snapshots. Each value is one
-- word whose first letter gives its type. A table's word is followed by its keys and values.
local core = require "mpmrt.core"
local new_table = require "mpmrt.results.table"
local vector = require "mpmrt.vector"

local plain = {}

local RESULTS = getmetatable(new_table { "any" })
local METATABLES = { v = vector.metatable, r = RESULTS }
local SPECIAL = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0, ["-nan"] = 0 / 0 }

local ESCAPES = {}
for byte = 0, 255 do
  ESCAPES[string.char(byte)] = ("%%%02x"):format(byte)
end

---Compares an operator and not the metatable, since a read-only vector has a metatable of its own.
---@param value table
---@return boolean
local function is_vector(value)
  local metatable = getmetatable(value) or {}
  return metatable.__add == vector.metatable.__add
end

---@param value any
---@return string? word nil unless it is a boolean, number or string
local function word_for(value)
  if type(value) == "string" then
    return "s" .. value:gsub("[^A-Za-z0-9_.=/-]", ESCAPES)
  elseif math.type(value) then
    return (math.type(value) == "integer" and "i%d" or "f%a"):format(value)
  end
  return type(value) == "boolean" and (value and "y" or "n") or nil
end

---@param value any
---@param name string what a message calls it
---@param words string[]
---@param open table<table, boolean> the enclosing tables, to detect cycles
local function write(value, name, words, open)
  if type(value) ~= "table" then
    words[#words + 1] = word_for(value)
      or core.fail(
        (
          "%s is a %s, which cannot be saved; "
          .. "keep numbers, strings, booleans, vectors and tables there"
        ):format(name, type(value))
      )
    return
  end
  if open[value] then core.fail(name .. " contains itself, so it cannot be saved") end
  open[value] = true
  local keys, by_word = {}, {}
  for key, item in pairs(value) do
    keys[#keys + 1] = word_for(key)
      or core.fail(("%s has a %s as a key, which cannot be saved"):format(name, type(key)))
    by_word[keys[#keys]] = { key, item }
  end
  table.sort(keys)
  local kind = is_vector(value) and "v" or getmetatable(value) == RESULTS and "r" or "t"
  words[#words + 1] = kind .. #keys
  for _, word in ipairs(keys) do
    words[#words + 1] = word
    write(by_word[word][2], ("%s.%s"):format(name, by_word[word][1]), words, open)
  end
  open[value] = nil
end

---@param value any
---@param name string
---@return string
function plain.encode(value, name)
  local _ <close> = core.c_locale()
  local words = {}
  write(value, name, words, {})
  return table.concat(words, " ")
end

---@param next_word fun(): string, string
---@return any
local function read(next_word)
  local kind, rest = next_word()
  if kind == "s" then
    return (rest:gsub("%%(%x%x)", function(digits) return string.char(tonumber(digits, 16)) end))
  elseif kind == "i" or kind == "f" then
    return assert(SPECIAL[rest] or tonumber(rest))
  elseif kind == "y" or kind == "n" then
    return kind == "y"
  end
  local made = {}
  for _ = 1, assert(tonumber(rest)) do
    local key = read(next_word)
    made[key] = read(next_word)
  end
  return setmetatable(made, METATABLES[kind])
end

---@param text string
---@return any value nil if the text did not come from plain.encode
function plain.decode(text)
  local is_plain, value = pcall(read, text:gmatch "(%S)(%S*)")
  if is_plain then return value end
end

---@param value table
---@return boolean
function plain.is_results(value) return getmetatable(value) == RESULTS end

---Visits a table and those within it, but not the insides of a table of results.
---@param value table
---@param visit fun(value: table)
---@param seen table<table, true>?
function plain.each_table(value, visit, seen)
  seen = seen or {}
  seen[value] = true
  visit(value)
  for _, item in next, plain.is_results(value) and {} or value do
    if type(item) == "table" and not seen[item] then plain.each_table(item, visit, seen) end
  end
end

---Makes `own` equal to `saved`. Nested tables are updated in place, since the script may hold them.
---@param own table
---@param saved table
function plain.merge(own, saved)
  for key in next, own do
    if rawget(saved, key) == nil then rawset(own, key, nil) end
  end
  for key, value in next, saved do
    local present = rawget(own, key)
    local are_alike = type(present) == "table" and type(value) == "table"
    if are_alike and plain.is_results(value) and rawget(value, "key") then
      are_alike = rawget(present, "key") == rawget(value, "key") -- else the script replaced it
    end
    if are_alike and not is_vector(value) and not is_vector(present) then
      plain.merge(present, value)
    else
      rawset(own, key, value)
    end
  end
end

return plain
