-- Digests a Lua function's bytecode, which does not depend on comments, layout or line numbers. It
-- parses the output of string.dump, whose format is in ldump.c and lopcodes.h of Lua 5.4.
local core = require "mpmrt.core"

---@class mpmrt.Code
---@field digest string
---@field words string[] its strings, among them the names of the fields and globals that it uses
---@field whole table<string|integer, true> the fields and globals, by name, and the upvalues, by
---number, that it uses whole, by passing them on or looping over them, and not just by one field

local HEADER_BYTES = 32
local NUMBERS, STRINGS = { [3] = true, [19] = true }, { [4] = true, [20] = true }
local GETUPVAL, GETTABUP, GETFIELD = 9, 11, 14

---@param code string
---@param at integer
---@return integer operation
---@return integer a
---@return integer b
---@return integer c
local function instruction(code, at)
  local word = ("I4"):unpack(code, at)
  return word & 0x7f, word >> 7 & 0xff, word >> 16 & 0xff, word >> 24
end

---@param code string a function's instructions
---@param constants string[]
---@return table<string|integer, true>
local function used_whole(code, constants)
  local whole = {}
  for at = 1, #code - 4, 4 do
    local operation, register, upvalue, constant = instruction(code, at)
    local following, _, indexed = instruction(code, at + 4)
    if following ~= GETFIELD or indexed ~= register then
      if operation == GETUPVAL then whole[upvalue + 1] = true end
      local is_field = operation == GETTABUP or operation == GETFIELD
      if is_field then whole[constants[constant + 1]] = true end
    end
  end
  return whole
end

---@param func function
---@return mpmrt.Code
return function(func)
  local dump, at, kept, words = string.dump(func, true), HEADER_BYTES + 1, {}, {}
  local function take(count)
    at = at + count
    return dump:sub(at - count, at - 1)
  end
  local function size()
    local value = 0
    repeat
      local byte = take(1):byte()
      value = value << 7 | byte & 0x7f
    until byte >= 0x80
    return value
  end
  local function keep(text)
    kept[#kept + 1] = ("s4"):pack(text)
    return text
  end
  local function read_function(is_nested)
    local _ = { size(), size(), size() } -- no source, and the first and last lines
    keep(take(3))
    local code, constants = keep(take(4 * size())), {}
    for i = 1, size() do
      local tag = keep(take(1)):byte()
      constants[i] = keep(take(STRINGS[tag] and size() - 1 or NUMBERS[tag] and 8 or 0))
      words[#words + 1] = STRINGS[tag] and constants[i] or nil
    end
    local upvalues = take(3 * size()) -- the outermost function's are places in the code around it
    keep(is_nested and upvalues or "")
    local whole = used_whole(code, constants)
    for _ = 1, size() do
      local inner, captured = read_function(true)
      for key in pairs(inner) do
        if type(key) == "string" then
          whole[key] = true
        else
          local is_local, index = captured:byte(3 * key - 2, 3 * key - 1)
          if is_local == 0 then whole[index + 1] = true end
        end
      end
    end
    take(4) -- empty lists of debugging information
    return whole, upvalues
  end
  local whole = read_function(false)
  return { digest = core.digest(table.concat(kept)), words = words, whole = whole }
end
