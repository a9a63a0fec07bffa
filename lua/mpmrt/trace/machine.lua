-- Runs a Lua function's bytecode on symbols. Metamethods could not do this: Lua calls none for
-- x == 0, for t[x] or for an assignment to an upvalue, and makes a boolean of what x < 1 returns.
-- The instructions mean what they do in lvm.c of Lua 5.4.
local decode = require "mpmrt.trace.decode"
local graph = require "mpmrt.trace.graph"
local library = require "mpmrt.trace.library"
local outside = require "mpmrt.trace.outside"
local paths = require "mpmrt.trace.paths"
local values = require "mpmrt.trace.values"

---An upvalue: either one of a real function's, or a register, until its scope closes.
---@class mpmrt.Upvalue
---@field func function?
---@field registers table?
---@field index integer
---@field is_closed any
---@field value any

---@class mpmrt.Frame
---@field proto mpmrt.Prototype
---@field registers table<integer, any>
---@field upvalues mpmrt.Upvalue[]
---@field cells mpmrt.Upvalue[] for those of its registers that closures have captured
---@field extra table its variable arguments
---@field top integer the register after the last of several results
---@field pc integer

local machine = {}

local MOST_CALLS, IMMEDIATE_BIAS, WIDE_BIAS = 150, 127, 0xffff
local EVENTS, FIRST_EVENT = {}, 6 -- in the order of ltm.h
for name in ("add sub mul mod pow div idiv band bor bxor shl shr"):gmatch "%S+" do
  EVENTS[#EVENTS + 1] = name
end

local write, index, store, arithmetic = paths.write, values.index, values.store, values.arithmetic

---@type mpmrt.Frame? the innermost that is the script's, which an error names
local blamed
local calls = 0

local function read_upvalue(func, place) return (select(2, debug.getupvalue(func, place))) end

---@param cell mpmrt.Upvalue
---@return any
local function get_cell(cell)
  if cell.func then
    local name = debug.getupvalue(cell.func, cell.index)
    return outside.read(name, read_upvalue, cell.func, cell.index)
  end
  return paths.choose(paths.truth(cell.is_closed), cell.value, cell.registers[cell.index])
end

---@param cell mpmrt.Upvalue
---@param value any
local function set_cell(cell, value)
  if cell.func then
    local message = "a traced function cannot assign %s, a variable from outside it: use a local, "
      .. "or keep the value in a field or a state"
    error(message:format((debug.getupvalue(cell.func, cell.index))), 0)
  end
  paths.branch(cell.is_closed, function(is_closed)
    if is_closed then return write(cell, "value", value) end
    write(assert(cell.registers), cell.index, value)
  end)
end

---@param frame mpmrt.Frame
---@param register integer
---@return mpmrt.Upvalue
local function capture(frame, register)
  for _, cell in ipairs(frame.cells) do
    if cell.index == register and cell.is_closed == false then return cell end
  end
  local cell = paths.own { registers = frame.registers, index = register, is_closed = false }
  table.insert(frame.cells, cell)
  return cell
end

---@param frame mpmrt.Frame
---@param first integer register
local function close(frame, first)
  for _, cell in ipairs(frame.cells) do
    paths.step()
    if cell.index >= first and cell.is_closed ~= true then
      write(cell, "value", get_cell(cell))
      write(cell, "is_closed", true)
    end
  end
end

---Puts results in the registers from `first` on: `wanted` of them, or all if that is negative.
---@param frame mpmrt.Frame
---@param first integer
---@param wanted integer
---@param ... any
local function receive(frame, first, wanted, ...)
  local results = table.pack(...)
  frame.top = first + results.n
  for i = 1, wanted < 0 and results.n or wanted do
    write(frame.registers, first + i - 1, results[i])
  end
end

---@param frame mpmrt.Frame
---@param first integer
---@param count integer or, if negative, up to the top
---@return any ...
local function span(frame, first, count)
  return table.unpack(frame.registers, first, count < 0 and frame.top - 1 or first + count - 1)
end

---@param holder any
---@param name any
---@return any
local function field(holder, name)
  local value = index(holder, name)
  if value == nil and type(name) == "string" then values.missing = name end
  return value
end

---@alias mpmrt.Handler fun(i: mpmrt.Instruction, R: table, K: table, frame: mpmrt.Frame): any

---@type table<string, mpmrt.Handler> the instructions that work out a value for register a
local LOADS = {
  MOVE = function(i, R) return R[i.b] end,
  LOADI = function(i) return i.bx - WIDE_BIAS end,
  LOADF = function(i) return i.bx - WIDE_BIAS + 0.0 end,
  LOADK = function(i, _, K) return K[i.bx] end,
  LOADKX = function(_, _, K, frame) return K[frame.proto.code[frame.pc + 1].ax] end,
  LOADFALSE = function() return false end,
  LOADTRUE = function() return true end,
  GETUPVAL = function(i, _, _, frame) return get_cell(frame.upvalues[i.b + 1]) end,
  GETTABUP = function(i, _, K, frame) return field(get_cell(frame.upvalues[i.b + 1]), K[i.c]) end,
  GETTABLE = function(i, R) return index(R[i.b], R[i.c]) end,
  GETI = function(i, R) return index(R[i.b], i.c) end,
  GETFIELD = function(i, R, K) return field(R[i.b], K[i.c]) end,
  NEWTABLE = function() return paths.own {} end,
  UNM = function(i, R) return arithmetic("unm", R[i.b], R[i.b]) end,
  BNOT = function(i, R) return arithmetic("bnot", R[i.b], R[i.b]) end,
  NOT = function(i, R) return graph.negate(paths.truth(R[i.b])) end,
  LEN = function(i, R) return values.length(R[i.b]) end,
  CONCAT = function(i, R)
    local text = R[i.a + i.b - 1]
    for register = i.a + i.b - 2, i.a, -1 do
      text = values.concatenate(R[register], text)
    end
    return text
  end,
  CLOSURE = function(i, _, _, frame)
    local made = { proto = frame.proto.inner[i.bx + 1], upvalues = {} }
    for n, from in ipairs(made.proto.captures) do
      made.upvalues[n] = from.is_local and capture(frame, from.index)
        or frame.upvalues[from.index + 1]
    end
    return setmetatable(made, values.Closure)
  end,
}

---@type table<string, mpmrt.Handler> the instructions that branch, which return their condition
local TESTS = {
  EQ = function(i, R) return values.equal(R[i.a], R[i.b]) end,
  EQK = function(i, R, K) return values.equal(R[i.a], K[i.b]) end,
  EQI = function(i, R) return values.equal(R[i.a], i.b - IMMEDIATE_BIAS) end,
  LT = function(i, R) return values.compare("<", R[i.a], R[i.b]) end,
  LE = function(i, R) return values.compare("<=", R[i.a], R[i.b]) end,
  LTI = function(i, R) return values.compare("<", R[i.a], i.b - IMMEDIATE_BIAS) end,
  LEI = function(i, R) return values.compare("<=", R[i.a], i.b - IMMEDIATE_BIAS) end,
  GTI = function(i, R) return values.compare("<", i.b - IMMEDIATE_BIAS, R[i.a]) end,
  GEI = function(i, R) return values.compare("<=", i.b - IMMEDIATE_BIAS, R[i.a]) end,
  TEST = function(i, R) return paths.truth(R[i.a]) end,
  TESTSET = function(i, R) return paths.truth(R[i.b]) end,
  TFORLOOP = function(i, R) return paths.is_nil(R[i.a + 4]) end,
}

---@param frame mpmrt.Frame
---@param pc integer of a test
---@param truth boolean of its condition
---@return integer pc
local function after_test(frame, pc, truth)
  local i, R = frame.proto.code[pc], frame.registers
  if i.op == "TFORLOOP" then
    if not truth then write(R, i.a + 2, paths.resolve(R[i.a + 4])) end
    return truth and pc + 1 or pc + 1 - i.bx
  end
  if i.op == "TESTSET" and truth == i.k then write(R, i.a, paths.resolve(R[i.b])) end
  return truth == i.k and pc + 1 or pc + 2
end

---@param i mpmrt.Instruction an MMBIN, whose k swaps the operands
---@param frame mpmrt.Frame
---@param other any
local function operate(i, frame, other)
  local a, b = frame.registers[i.a], other
  if i.k then
    a, b = b, a
  end
  local result = arithmetic(EVENTS[i.c - FIRST_EVENT + 1], a, b)
  write(frame.registers, frame.proto.code[frame.pc - 1].a, result)
end

---@param i mpmrt.Instruction
---@param R table
---@param K table
---@return any operand c
local function operand(i, R, K) return (i.k and K or R)[i.c] end

---@param R table
---@param a integer the first of a loop's registers: its counter, limit, step and variable
---@return boolean
local function enter_loop(R, a)
  write(R, a + 3, R[a])
  return R[a + 2] > 0 and R[a] <= R[a + 1] or R[a + 2] < 0 and R[a] >= R[a + 1]
end

local function nothing() end
local function refuse_closing() error("a traced function cannot have a <close> variable", 0) end

---@type table<string, mpmrt.Handler> the other instructions; those that jump return where to
local ACTIONS = {
  ARITHMETIC = nothing,
  VARARGPREP = nothing,
  EXTRAARG = nothing,
  TBC = refuse_closing,
  MMBIN = function(i, R, _, frame) operate(i, frame, R[i.b]) end,
  MMBINI = function(i, _, _, frame) operate(i, frame, i.b - IMMEDIATE_BIAS) end,
  MMBINK = function(i, _, K, frame) operate(i, frame, K[i.b]) end,
  JMP = function(i, _, _, frame) return decode.target(i, frame.pc) end,
  CLOSE = function(i, _, _, frame) close(frame, i.a) end,
  LOADNIL = function(i, _, _, frame) receive(frame, i.a, i.b + 1) end,
  SETUPVAL = function(i, R, _, frame) set_cell(frame.upvalues[i.b + 1], R[i.a]) end,
  SETTABLE = function(i, R, K) store(R[i.a], R[i.b], operand(i, R, K)) end,
  SETI = function(i, R, K) store(R[i.a], i.b, operand(i, R, K)) end,
  SETFIELD = function(i, R, K) store(R[i.a], K[i.b], operand(i, R, K)) end,
  SETTABUP = function(i, R, K, frame)
    local cell = frame.upvalues[i.a + 1]
    if cell.func and debug.getupvalue(cell.func, cell.index) == "_ENV" then
      error(("a traced function cannot assign the global %s: make it local"):format(K[i.b]), 0)
    end
    store(get_cell(cell), K[i.b], operand(i, R, K))
  end,
  LFALSESKIP = function(i, R, _, frame)
    write(R, i.a, false)
    return frame.pc + 2
  end,
  SELF = function(i, R, K, frame)
    receive(frame, i.a, 2, field(R[i.b], operand(i, R, K)), R[i.b])
  end,
  CALL = function(i, R, _, frame)
    receive(frame, i.a, i.c - 1, values.call(R[i.a], span(frame, i.a + 1, i.b - 1)))
  end,
  VARARG = function(i, _, _, frame)
    receive(frame, i.a, i.c - 1, table.unpack(frame.extra, 1, frame.extra.n))
  end,
  SETLIST = function(i, R, _, frame)
    local before = i.c + (i.k and frame.proto.code[frame.pc + 1].ax << 8 or 0)
    for n = 1, i.b == 0 and frame.top - i.a - 1 or i.b do
      write(R[i.a], before + n, R[i.a + n])
      if R[i.a + n] == nil or values.holed[R[i.a]] then values.holed[R[i.a]] = before + n end
    end
  end,
  FORPREP = function(i, R, _, frame)
    for register = i.a, i.a + 2 do
      write(R, register, paths.resolve(R[register]))
      if type(R[register]) ~= "number" then
        error("a for loop's bounds must be plain numbers: loop to a fixed bound, and break", 0)
      end
    end
    if R[i.a + 2] == 0 then error("'for' step is zero", 0) end
    if math.type(R[i.a + 2]) == "float" then write(R, i.a, R[i.a] + 0.0) end
    if not enter_loop(R, i.a) then return frame.pc + 2 + i.bx end
  end,
  FORLOOP = function(i, R, _, frame)
    write(R, i.a, R[i.a] + R[i.a + 2])
    if enter_loop(R, i.a) then return frame.pc + 1 - i.bx end
  end,
  TFORPREP = function(i, R, _, frame)
    if R[i.a + 3] then refuse_closing() end
    return frame.pc + 1 + i.bx
  end,
  TFORCALL = function(i, R, _, frame)
    receive(frame, i.a + 4, i.c, values.call(R[i.a], R[i.a + 1], R[i.a + 2]))
  end,
}

---@type table<string, mpmrt.Handler>
local RETURNS = {
  RETURN0 = nothing,
  RETURN1 = function(i, R) return R[i.a] end,
  RETURN = function(i, _, _, frame)
    close(frame, 0)
    return span(frame, i.a, i.b - 1)
  end,
  TAILCALL = function(i, R, _, frame)
    close(frame, 0)
    return values.call(R[i.a], span(frame, i.a + 1, i.b - 1))
  end,
}

---Runs from `pc` until `stop`, or until the function returns.
---@param frame mpmrt.Frame
---@param pc integer
---@param stop integer?
---@return any ... the function's results, if it has returned
local function run(frame, pc, stop)
  local code, R, K = frame.proto.code, frame.registers, frame.proto.constants
  while pc ~= stop do
    local i = code[pc]
    frame.pc = pc
    paths.step()
    if LOADS[i.op] then
      write(R, i.a, LOADS[i.op](i, R, K, frame))
      pc = pc + 1
    elseif ACTIONS[i.op] then
      pc = ACTIONS[i.op](i, R, K, frame) or pc + 1
    elseif RETURNS[i.op] then
      return RETURNS[i.op](i, R, K, frame)
    else
      local condition = TESTS[i.op](i, R, K, frame)
      if type(condition) == "boolean" then
        pc = after_test(frame, pc, condition)
      else
        local test, join = pc, decode.join(frame.proto, pc)
        local function follow(truth) return run(frame, after_test(frame, test, truth), join) end
        if not code[join] then return paths.branch(condition, follow) end
        paths.branch(condition, follow)
        pc = join
      end
    end
  end
end

---@param func function
---@return { proto: mpmrt.Prototype, upvalues: mpmrt.Upvalue[] }
local function open(func)
  if debug.getinfo(func, "S").what == "C" then
    local advice = "it may call math, Lua functions, and those of vectors and matrices"
    error("a traced function cannot call this function, which is written in C: " .. advice, 0)
  end
  local closure = { proto = decode.prototype(func), upvalues = {} }
  for n = 1, #closure.proto.captures do
    closure.upvalues[n] = { func = func, index = n }
  end
  return closure
end

---@param caller mpmrt.Frame?
---@param ... any
---@return any ...
local function leave(caller, ...)
  blamed, calls = caller, calls - 1
  return ...
end

function values.call(func, ...)
  local given = table.pack(...)
  func = paths.resolve(func)
  if paths.is_choice(func) then
    return paths.split(func, function(f) return values.call(f, table.unpack(given, 1, given.n)) end)
  end
  if library[func] then return library[func](...) end
  if values.type(func) ~= "function" then
    local handler = values.handler_of(func, "__call") or values.refuse("call", func)
    paths.step()
    return values.call(handler, func, ...)
  end
  local closure, caller = type(func) == "function" and open(func) or func, blamed
  local proto = closure.proto
  local frame = {
    proto = proto,
    upvalues = closure.upvalues,
    registers = paths.own(table.move(given, 1, proto.parameters, 0, {})),
    extra = table.pack(table.unpack(given, proto.parameters + 1, given.n)),
    cells = {},
    pc = 1,
  }
  calls = calls + 1
  if calls > MOST_CALLS then
    error("a traced function's recursion must end at a fixed depth, of under " .. MOST_CALLS, 0)
  end
  if not proto.is_ours then blamed = frame end
  return leave(caller, run(frame, 1))
end

---Calls `body`, which makes symbols and passes them to the script's `func` through values.call. An
---error is raised at the line of the script that was running, or else at the function's first.
---@generic T
---@param func function
---@param body fun(): T
---@return T result
---@return mpmrt.OutsideRead[] readings
function machine.trace(func, body)
  local function reset()
    blamed, calls, values.missing = nil, 0, nil
    graph.reset()
    paths.reset()
    return outside.take()
  end
  reset()
  local succeeded, result = pcall(body)
  local frame, readings = blamed, reset()
  if succeeded then return result, readings end
  local info = debug.getinfo(func, "S")
  local source = frame and frame.proto.source or info.short_src
  local line = frame and frame.proto.code[frame.pc].line or info.linedefined
  error(("%s:%d: %s"):format(source, line, (tostring(result):gsub("^mpmrt:.-:%d+: ", ""))), 0)
end

return machine
