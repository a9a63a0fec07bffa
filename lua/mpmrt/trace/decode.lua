-- Decodes a Lua function's bytecode, and finds where the two sides of each of its branches meet.
-- The format of string.dump is in ldump.c and lopcodes.h of Lua 5.4.

---@class mpmrt.Instruction
---@field op string
---@field a integer
---@field b integer
---@field c integer
---@field k boolean
---@field bx integer
---@field ax integer
---@field line integer

---@class mpmrt.Prototype
---@field source string the file, as messages name it
---@field is_ours boolean whether it is part of mpmrt, and so is never blamed for an error
---@field line integer
---@field parameters integer
---@field code mpmrt.Instruction[]
---@field constants any[] from 0
---@field captures { is_local: boolean, index: integer }[]
---@field inner mpmrt.Prototype[]
---@field joins integer[]?

local decode = {}

local HEADER_BYTES, ABSOLUTE_LINE, JUMP_BIAS = 32, -0x80, 0xffffff

-- An arithmetic instruction is followed by an MMBIN, which repeats its operands and operator. So
-- all 25 of them are named ARITHMETIC here, and the MMBIN does the work.
local NAMES = [[MOVE LOADI LOADF LOADK LOADKX LOADFALSE LFALSESKIP LOADTRUE LOADNIL GETUPVAL
  SETUPVAL GETTABUP GETTABLE GETI GETFIELD SETTABUP SETTABLE SETI SETFIELD NEWTABLE SELF ]]
  .. ("ARITHMETIC "):rep(25)
  .. [[MMBIN MMBINI MMBINK UNM BNOT NOT LEN CONCAT CLOSE TBC JMP EQ LT LE EQK EQI LTI LEI GTI GEI
  TEST TESTSET CALL TAILCALL RETURN RETURN0 RETURN1 FORLOOP FORPREP TFORPREP TFORCALL TFORLOOP
  SETLIST CLOSURE VARARG VARARGPREP EXTRAARG]]
local OPERATIONS = {}
for name in NAMES:gmatch "%S+" do
  OPERATIONS[#OPERATIONS + 1] = name
end

---@param func function
---@return mpmrt.Prototype
local function parse(func)
  local dump, at, info = string.dump(func), HEADER_BYTES + 1, debug.getinfo(func, "S")
  local function take(format)
    local value
    value, at = format:unpack(dump, at)
    return value
  end
  local function size()
    local value = 0
    repeat
      local byte = take "B"
      value = value << 7 | byte & 0x7f
    until byte >= 0x80
    return value
  end
  local function text()
    local length = math.max(size() - 1, 0)
    at = at + length
    return dump:sub(at - length, at - 1)
  end
  local function constant()
    local tag = take "B"
    if tag == 3 or tag == 19 then return take(tag == 3 and "j" or "n") end
    if tag == 4 or tag == 20 then return text() end
    if tag ~= 0 then return tag == 17 end
  end
  local function read_lines(proto)
    local changes, absolute, line = {}, {}, proto.line
    for pc = 1, size() do
      changes[pc] = take "b"
    end
    for _ = 1, size() do
      local pc = size() + 1
      absolute[pc] = size()
    end
    for pc, instruction in ipairs(proto.code) do
      line = changes[pc] == ABSOLUTE_LINE and absolute[pc] or line + (changes[pc] or 0)
      instruction.line = line
    end
    for _ = 1, size() do -- the locals
      local _ = { text(), size(), size() }
    end
    for _ = 1, size() do -- the upvalues' names
      text()
    end
  end
  local function prototype()
    local proto = { code = {}, constants = {}, captures = {}, inner = {}, source = info.short_src }
    proto.is_ours = info.source:find "^=mpmrt:" ~= nil
    text()
    proto.line = size()
    size()
    proto.parameters = take "Bxx"
    for pc = 1, size() do
      local word = take "I4"
      proto.code[pc] = {
        op = OPERATIONS[(word & 0x7f) + 1],
        a = word >> 7 & 0xff,
        k = word >> 15 & 1 == 1,
        b = word >> 16 & 0xff,
        c = word >> 24,
        bx = word >> 15,
        ax = word >> 7,
      }
    end
    for i = 0, size() - 1 do
      proto.constants[i] = constant()
    end
    for i = 1, size() do
      proto.captures[i] = { is_local = take "B" == 1, index = take "Bx" }
    end
    for i = 1, size() do
      proto.inner[i] = prototype()
    end
    read_lines(proto)
    return proto
  end
  return prototype()
end

---@type table<function, mpmrt.Prototype>
local decoded = setmetatable({}, { __mode = "k" })

---@param func function written in Lua
---@return mpmrt.Prototype
function decode.prototype(func)
  decoded[func] = decoded[func] or parse(func)
  return decoded[func]
end

---@param instruction mpmrt.Instruction a JMP
---@param pc integer
---@return integer
function decode.target(instruction, pc) return pc + 1 + instruction.ax - JUMP_BIAS end

---@param code mpmrt.Instruction[]
---@param pc integer
---@return integer[] places that may run next; the one past the end stands for a return
local function successors(code, pc)
  local op, bx = code[pc].op, code[pc].bx
  if op:find "^RETURN" or op == "TAILCALL" then return { #code + 1 } end
  if op == "JMP" then return { decode.target(code[pc], pc) } end
  if op == "LFALSESKIP" then return { pc + 2 } end
  if op == "TFORPREP" then return { pc + 1 + bx } end
  if op == "FORPREP" then return { pc + 1, pc + 2 + bx } end
  if op:find "FORLOOP$" then return { pc + 1, pc + 1 - bx } end
  local is_test = op:find "^EQ" or op:find "^[LG][TE]I?$" or op:find "^TEST"
  return { pc + 1, is_test and pc + 2 or nil }
end

---Finds each instruction's immediate post-dominator (Cooper, Harvey and Kennedy 2001).
---@param code mpmrt.Instruction[]
---@return integer[]
local function find_joins(code)
  local exit, after, before = #code + 1, {}, {}
  for pc = 1, #code do
    after[pc] = successors(code, pc)
    for _, following in ipairs(after[pc]) do
      before[following] = before[following] or {}
      table.insert(before[following], pc)
    end
  end
  local order, rank = {}, {}
  local function visit(pc)
    rank[pc] = 0
    for _, earlier in ipairs(before[pc] or {}) do
      if not rank[earlier] then visit(earlier) end
    end
    order[#order + 1] = pc
    rank[pc] = #order
  end
  visit(exit)
  local joins = { [exit] = exit }
  local function meet(a, b)
    while a ~= b do
      if rank[a] < rank[b] then
        a = joins[a]
      else
        b = joins[b]
      end
    end
    return a
  end
  repeat
    local is_settled = true
    for i = #order - 1, 1, -1 do
      local pc, join = order[i], nil
      for _, following in ipairs(after[pc]) do
        if joins[following] then join = meet(join or following, following) end
      end
      is_settled, joins[pc] = is_settled and joins[pc] == join, join
    end
  until is_settled
  return joins
end

---@param proto mpmrt.Prototype
---@param pc integer
---@return integer place that every path from `pc` reaches first; past the end, if there is none
function decode.join(proto, pc)
  proto.joins = proto.joins or find_joins(proto.code)
  return proto.joins[pc] or #proto.code + 1
end

return decode
