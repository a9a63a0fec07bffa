-- Makes a traced function's arguments from GLSL's variables, and GLSL from what it gives back.
-- A type is one of GLSL's: float, uint, bool, vec2, vec3, mat2 or mat3.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local emit = require "mpmrt.trace.emit"
local graph = require "mpmrt.trace.graph"
local library = require "mpmrt.trace.library"
local matrix = require "mpmrt.matrix"
local paths = require "mpmrt.trace.paths"
local values = require "mpmrt.trace.values"
local vector = require "mpmrt.vector"

---@class mpmrt.Member
---@field type string?
---@field is_writable boolean?
---@field members table<string, mpmrt.Member>? in place of a type, if it is a struct

local arguments = {}

local AXES, MOST_UINT = { "x", "y", "z" }, 2 ^ 30

---@param size integer
---@param item fun(i: integer): any
---@param events table
---@param guard function?
---@return table
local function list_of(size, item, events, guard)
  local list = paths.own {}
  for i = 1, size do
    list[i] = item(i)
  end
  values.guards[list] = guard
  return setmetatable(list, events)
end

---@param kind string a matrix's type
---@param entry fun(row: integer, column: integer): any
---@param guard function?
---@return table
local function matrix_of(kind, entry, guard)
  local size = tonumber(kind:sub(4)) --[[@as integer]]
  return list_of(size, function(i)
    return list_of(size, function(j) return entry(i, j) end, vector.metatable, guard)
  end, matrix.metatable, guard)
end

---@param kind string
---@param name string in GLSL
---@param guard function? is called before any assignment to a component
---@return any
function arguments.input(kind, name, guard)
  if kind == "uint" then
    local symbol = graph.int(0, MOST_UINT, ("int(%s)"):format(name))
    symbol.needs_check = name ~= "_p.material" and name ~= "_p.body"
    return symbol
  end
  if kind == "float" or kind == "bool" then return graph.node(kind, name) end
  local function part(format, ...)
    local symbol = graph.node("float", format:format(name, ...))
    symbol.is_strain = name == "_p.H"
    return symbol
  end
  if kind:find "^mat" then
    return matrix_of(kind, function(i, j) return part("%s[%d][%d]", j - 1, i - 1) end, guard)
  end
  local size = tonumber(kind:sub(4)) --[[@as integer]]
  return list_of(size, function(i) return part("%s.%s", AXES[i]) end, vector.metatable, guard)
end

---@param value any
---@return any value a symbol, if it is a number on every path that can be taken
local function settle(value)
  return (paths.split(value, function(one) return one end))
end

---@param kind string
---@param value any
---@return any[]? numbers as GLSL orders them; nil unless the value is of the type
local function components(kind, value)
  local size = tonumber(kind:sub(4))
  if not size then
    value = settle(value)
    local is_valid = graph.is_number(value) and (kind == "float" or graph.is_whole(value))
    return is_valid and { value } or nil
  end
  local function is_list(list) return paths.map(list, values.type) == "table" end
  local function is_row(row) return is_list(row) and values.length(row) == size end
  if not is_list(value) then return nil end
  local numbers, is_matrix = {}, kind:find "^mat"
  if is_matrix and not is_list(values.index(value, 1)) then return nil end
  if not (is_matrix and values.call(matrix.fits, value, size) == true or is_row(value)) then
    return nil
  end
  for n = 0, (is_matrix and size * size or size) - 1 do
    local item = values.index(value, n % size + 1)
    if is_matrix then item = is_list(item) and values.index(item, n // size + 1) end
    item = settle(item)
    if not graph.is_number(item) then return nil end
    numbers[n + 1] = item
  end
  return numbers
end

local NOUNS = {
  float = "a number",
  uint = "a whole number, as from math.floor",
  vec2 = "a vector of 2 numbers",
  vec3 = "a vector of 3 numbers",
  mat2 = "a 2x2 mpm.matrix",
  mat3 = "a 3x3 mpm.matrix",
}

---@param kind string
---@param value any
---@param name string what an error calls the value
---@return any[] numbers
local function require_components(kind, value, name)
  local numbers = components(kind, value)
  if numbers then return numbers end
  local found = paths.map(value, values.type)
  found = paths.is_choice(found) and "is not on every path"
    or found == "table" and ("is a table of length %s"):format(values.length(value))
    or found == "number" and kind == "uint" and "may have a fraction"
    or found == "nil" and "is nothing"
    or "is a " .. found
  error(("%s must be %s, but %s"):format(name, NOUNS[kind], found), 0)
end

---@param lead string the statement's text before the value
---@param kind string
---@param numbers any[]
---@return mpmrt.Statement
local function statement(lead, kind, numbers)
  local operands = ("%s"):rep(#numbers, ", ")
  local made = { lead .. (kind == "float" and "%s" or kind .. "(" .. operands .. ")") .. ";" }
  for i, number in ipairs(numbers) do
    made[i + 1] = kind == "uint" and number or graph.float(number)
  end
  return made
end

---@param kind string
---@param value any
---@param name string of the function
---@return mpmrt.Statement
function arguments.result(kind, value, name)
  return statement("return ", kind, require_components(kind, value, "the result of " .. name))
end

---@param value any
---@return string type of a number or a vector
function arguments.type_of(value)
  if paths.map(value, values.type) ~= "table" then return "float" end
  return values.length(value) == 2 and "vec2" or "vec3"
end

---@type table<table, { noun: string, members: table<string, mpmrt.Member> }>
local records = setmetatable({}, { __mode = "k" })

local function refuse_member(record, key)
  local known = check.sorted_keys(records[record].members)
  error(core.unknown(records[record].noun, tostring(key), known), 0)
end
library[refuse_member] = refuse_member

local RECORD = { __index = refuse_member }

---@param noun string what errors call a member
---@param prefix string before a member's name in GLSL
---@param members table<string, mpmrt.Member>
---@return table
function arguments.record(noun, prefix, members)
  local record = paths.own {}
  records[record] = { noun = noun, members = members }
  for name, member in pairs(members) do
    local function refuse() error(("the %s %s can only be read here"):format(noun, name), 0) end
    record[name] = member.members
        and arguments.record("channel", prefix .. name .. ".", member.members)
      or arguments.input(member.type, prefix .. name, not member.is_writable and refuse or nil)
  end
  values.guards[record] = function(key, value)
    local member = members[key] or refuse_member(record, key)
    if not member.is_writable then
      error(("the %s %s can only be read here"):format(noun, key), 0)
    end
    require_components(member.type, value, key)
  end
  return setmetatable(record, RECORD)
end

---A number out of range would wrap round in a uint, so it fails the kernel's check for NaN.
---@param statements mpmrt.Statement[]
---@param value any
local function stop_outside_range(statements, value)
  local is_plain = not graph.is_symbol(value)
  if is_plain and (value < 0 or value > MOST_UINT) then
    error("a traced function keeps a field of uint from 0 to 2^30", 0)
  end
  if is_plain or value.low and value.low >= 0 and value.high <= MOST_UINT then return end
  local is_below = values.compare("<=", value, MOST_UINT)
  local fits = paths.choose(values.compare("<=", 0, value), is_below, false)
  table.insert(statements, { "if (!%s) " .. emit.failure "void", fits })
end

---@param record table
---@param prefix string
---@return mpmrt.Statement[] assignments of the members that have changed, and of no others
function arguments.changes(record, prefix)
  local statements, members = {}, records[record].members
  for _, name in ipairs(check.sorted_keys(members)) do
    local kind, target = members[name].type or "struct", prefix .. name
    if members[name].is_writable then
      local new = require_components(kind, rawget(record, name), name)
      local has_changed = false
      for i, old in ipairs(require_components(kind, arguments.input(kind, target), name)) do
        has_changed = has_changed or not rawequal(old, new[i])
        -- Floats may resolve only some axes of a position, so the others are not named.
        if name == "position" and not rawequal(old, new[i]) then
          local lead = ("%s.%s = "):format(target, AXES[i])
          table.insert(statements, statement(lead, "float", { new[i] }))
        end
      end
      if has_changed and name ~= "position" then
        table.insert(statements, statement(target .. " = ", kind, new))
        if kind == "uint" and name ~= "material" then stop_outside_range(statements, new[1]) end
      end
    end
  end
  return statements
end

-- The GPU decomposes I + H from H, which keeps small strains. Any other matrix is scaled first.
library[matrix.svd_of_3] = function(m)
  local entries, is_plain = require_components("mat3", m, "the matrix"), true
  for _, entry in ipairs(entries) do
    is_plain = is_plain and not graph.is_symbol(entry)
  end
  local function own_copy(from)
    return matrix_of("mat3", function(i, j) return from[i][j] end)
  end
  if is_plain then
    local U, sizes, V = matrix.svd_of_3(matrix.new(entries):transpose())
    return own_copy(U), paths.own(sizes), own_copy(V)
  end
  local is_near_identity, scale = true, 1 ---@type boolean, any
  for n = 1, 9, 4 do
    is_near_identity = is_near_identity and graph.is_one_plus(entries[n])
  end
  local function of_entries(kind, name)
    local operands = {}
    for n, entry in ipairs(entries) do
      operands[n] = graph.float(entry)
    end
    return graph.node(kind, name .. "(mat3(" .. ("%s"):rep(9, ", ") .. "))", table.unpack(operands))
  end
  if not is_near_identity then scale = of_entries("float", "lua_scale") end
  for n, entry in ipairs(entries) do
    entry = values.arithmetic("div", entry, scale)
    entries[n] = values.arithmetic("sub", entry, n % 4 == 1 and 1 or 0)
  end
  local svd = of_entries("Svd", "lua_svd")
  local function axes(name)
    return matrix_of("mat3", function(i, j)
      return graph.node("float", ("%%s.%s[%d][%d]"):format(name, j - 1, i - 1), svd)
    end)
  end
  local function size(i)
    local change = graph.node("float", "%s.change." .. AXES[i], svd)
    change.is_strain = is_near_identity
    return values.arithmetic("mul", values.arithmetic("add", change, 1), scale)
  end
  return axes "U", list_of(3, size, vector.metatable), axes "V"
end

return arguments
