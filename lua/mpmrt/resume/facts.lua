-- Flattens a script's values into "facts", which are short texts under dotted names, so that two
-- runs can be compared and a difference named. A function is described by its code and by the
-- variables that the code mentions.
local bytecode = require "mpmrt.resume.bytecode"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local output = require "mpmrt.output.state"
local tables = require "mpmrt.resume.tables"
local timers = require "mpmrt.resume.timers"

---@alias mpmrt.Facts table<string, string>

---@class mpmrt.Walk
---@field words table<string, true> that the functions met so far mention
---@field whole table<string|table, true> the names and the tables of which every field counts
---@field is_growing boolean? whether `words` or `whole` has grown, so that the walk must repeat
---@field is_of_variables boolean whether the walk is over variables, and not a call's settings
---@field seen table<any, true>

local facts = {
  ---@type table<userdata, string|mpmrt.Facts> a part's name, or what a shape is made of
  objects = setmetatable({}, { __mode = "k" }),
}

local LONGEST_TEXT, MOST_DEPTH = 60, 12

---@param text string
---@param noun string
---@return string
local function shorten(text, noun)
  return #text <= LONGEST_TEXT and text or ("%s #%s"):format(noun, core.digest(text):sub(1, 10))
end

---@param number number
---@return string
function facts.spell(number)
  local _ <close> = core.c_locale()
  local text = ("%.14g"):format(number)
  return tonumber(text) == number and text or ("%.17g"):format(number)
end

---@param value any
---@return string
local function atom(value)
  if type(value) == "number" then return facts.spell(value) end
  if type(value) == "string" then
    local name = output.name_of(value)
    local is_output = name:find "^\0" and files.name_of(value) ~= value -- which --out may move
    return shorten("'" .. (is_output and name:sub(2) or value) .. "'", "text")
  end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) == "thread" then
    local has_begun = debug.getinfo(value, 0, "l") or coroutine.status(value) == "dead"
    return has_begun and "a coroutine that has begun" or "a coroutine"
  end
  if type(value) ~= "userdata" then return "a " .. type(value) end
  local kind = (debug.getmetatable(value) or {}).__name
  if kind == "mpmrt.array" then return "an array #" .. core.digest(value:bytes()):sub(1, 10) end
  return facts.objects[value] --[[@as string?]] or "an object"
end

---@param found mpmrt.Facts
---@return string
function facts.summary(found)
  local items = check.sorted_keys(found)
  for i, name in ipairs(items) do
    items[i] = (name == "" and "" or name .. " = ") .. found[name]
  end
  if found[""] and #items == 1 then return items[1] end
  return shorten("{ " .. table.concat(items, ", ") .. " }", "a table")
end

---@param path string
---@param key any
---@return string
local function join(path, key)
  local name = type(key) == "string" and key or atom(key)
  return (path == "" or name == "") and path .. name or path .. "." .. name
end

---@param walk mpmrt.Walk
---@param set table<any, true> the walk's `words` or `whole`
---@param member any
local function learn(walk, set, member)
  walk.is_growing, set[member] = walk.is_growing or not set[member], true
end

local add

---@param found mpmrt.Facts
---@param path string
---@param func function
---@param walk mpmrt.Walk
---@param depth integer
local function add_function(found, path, func, walk, depth)
  local info = debug.getinfo(func, "S")
  if info.source:find "^=mpmrt:" then return end
  if info.what == "C" then
    local _, wrapped = debug.getupvalue(func, 1) -- as by coroutine.wrap
    return add(found, path, type(wrapped) == "thread" and wrapped or nil, walk, depth)
  end
  local code = bytecode(func)
  found[path] = "code #" .. code.digest:sub(1, 10)
  for _, word in ipairs(code.words) do
    learn(walk, walk.words, word)
    if code.whole[word] then learn(walk, walk.whole, word) end
  end
  for i = 1, debug.getinfo(func, "u").nups do
    local name, value = debug.getupvalue(func, i)
    if code.whole[i] and type(value) == "table" then learn(walk, walk.whole, value) end
    add(found, name == "_ENV" and path or join(path, name), value, walk, depth + 1, true)
  end
end

---@param list table
---@param walk mpmrt.Walk
---@param depth integer
---@param is_variable boolean?
---@return string
local function list_text(list, walk, depth, is_variable)
  local items = {}
  for i = 1, rawlen(list) do
    local item, inner = rawget(list, i), {}
    if type(item) ~= "number" then add(inner, "", item, walk, depth + 1, is_variable) end
    items[i] = type(item) == "number" and facts.spell(item) or facts.summary(inner)
  end
  return shorten("{ " .. table.concat(items, ", ") .. " }", ("a list of %d"):format(#items))
end

---@param found mpmrt.Facts
---@param path string
---@param value table
---@param walk mpmrt.Walk
---@param depth integer
---@param is_variable boolean? if so, only the fields that some code may use are described
local function add_table(found, path, value, walk, depth, is_variable)
  local keys, length = {}, rawlen(value)
  local is_whole = walk.whole[value] and rawget(value, "_G") ~= value
  for key, item in next, value do
    local is_passed_on = type(item) == "table" and (is_whole or walk.whole[key])
    if is_passed_on then learn(walk, walk.whole, item) end
    local is_listed = math.type(key) == "integer" and key >= 1 and key <= length
    local is_used = is_whole or walk.words[key] or not is_variable
    local counts = type(key) == "number" or type(key) == "string" and is_used
    if counts and not is_listed then keys[#keys + 1] = key end
  end
  if length > 0 then found[path] = list_text(value, walk, depth, is_variable) end
  table.sort(keys, function(a, b) return join("", a) < join("", b) end)
  for _, key in ipairs(keys) do
    add(found, join(path, key), rawget(value, key), walk, depth + 1, is_variable)
  end
  for _, event in ipairs { "__index", "__call" } do -- an object's methods
    local handler = rawget(debug.getmetatable(value) or {}, event)
    add(found, join(path, event), handler, walk, depth + 1, true)
  end
end

---@param found mpmrt.Facts
---@param path string
---@param value any
---@param walk mpmrt.Walk
---@param depth integer
---@param is_variable boolean?
function add(found, path, value, walk, depth, is_variable)
  if value == nil or walk.seen[value] or depth > MOST_DEPTH then return end
  if walk.is_of_variables and timers.has_given(value) then return end
  local kind, key = type(value), tables.key_of(value)
  if key then
    found[path] = shorten(key, "a table")
  elseif kind == "function" then
    walk.seen[value] = true
    add_function(found, path, value, walk, depth)
  elseif kind == "table" then
    walk.seen[value] = true
    add_table(found, path, value, walk, depth, is_variable)
    if not is_variable then walk.seen[value] = nil end -- settings may share a table
  elseif kind == "userdata" and type(facts.objects[value]) == "table" then
    for name, text in pairs(facts.objects[value] --[[@as mpmrt.Facts]]) do
      found[join(path, name)] = text
    end
  elseif kind == "userdata" and walk.is_of_variables and atom(value):find "^simulation %d" then
    local is_open, steps = pcall(function() return value.steps end)
    found[path] = is_open and steps > 0 and atom(value) .. " at step " .. steps or atom(value)
  else
    found[path] = atom(value)
  end
end

---@param value any
---@param left_out any[]? values to skip; give it when `value` holds a script's variables
---@return mpmrt.Facts
---@return table<string, true> words that the functions in it mention
function facts.of(value, left_out)
  local _ <close> = core.c_locale()
  local walk = { words = {}, whole = {}, is_of_variables = left_out ~= nil }
  local found
  repeat
    found, walk.seen, walk.is_growing = {}, {}, false
    for _, item in ipairs(left_out or {}) do
      walk.seen[item] = true
    end
    add(found, "", value, walk, 0)
  until not walk.is_growing
  return found, walk.words
end

---@param old mpmrt.Facts
---@param new mpmrt.Facts
---@return string[] names of the facts that differ
function facts.differing(old, new)
  local names = {}
  for _, side in ipairs { old, new } do
    for name in pairs(side) do
      names[name] = old[name] ~= new[name] or nil
    end
  end
  return check.sorted_keys(names)
end

---Adds a phrase for each difference.
---@param changes string[]
---@param title string? what the facts are about
---@param old mpmrt.Facts
---@param new mpmrt.Facts
function facts.compare(changes, title, old, new)
  for _, name in ipairs(facts.differing(old, new)) do
    local subject = title and name ~= "" and ("%s of %s"):format(name, title) or title or name
    local before, after = old[name] or "not given", new[name] or "not given"
    local is_code = before:find "^code #" and after:find "^code #"
    changes[#changes + 1] = is_code and ("the code of %s has changed"):format(subject)
      or ("%s was %s and is now %s"):format(subject, before, after)
  end
end

return facts
