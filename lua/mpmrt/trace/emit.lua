-- Writes symbols as GLSL, with one line for each that a result needs. The text depends only on the
-- expressions, so an edit of a script's comments or layout leaves it as it was.
local graph = require "mpmrt.trace.graph"

local emit = {}

local MOST_LINES, LEAST_FLOAT, MOST_FLOAT = 10000, 0x1p-126, 0x1.fffffep127

---@param value number|boolean
---@return string
local function literal(value)
  if math.type(value) ~= "float" then return (tostring(value):gsub("^%-.*", "(%0)")) end
  local size = math.abs(value --[[@as number]])
  if value ~= value then return "uintBitsToFloat(0x7fc00000u)" end
  if size == math.huge then
    return ("uintBitsToFloat(0x%sf800000u)"):format(value > 0 and "7" or "f")
  end
  if size > MOST_FLOAT or size > 0 and size < LEAST_FLOAT then
    error(("the GPU's floats cannot hold %g: keep from 1.2e-38 to 3.4e38"):format(value), 0)
  end
  local text = ("%.9g"):format(value):gsub("^%-?%d+$", "%0.0")
  return (text:gsub("^%-.*", "(%0)"))
end
emit.literal = literal

---GLSL cannot raise an error, so a function that must not go on leaves a NaN for the checks.
---@param kind string the type that the function returns, which is "void" for a kernel
---@return string statement
function emit.failure(kind)
  local form = kind == "void" and "{ _p.velocity.x = %s; return; }" or "return " .. kind .. "(%s);"
  return form:format(literal(0 / 0))
end

---A statement, as its text with %s for each operand, and then the operands.
---@alias mpmrt.Statement { [1]: string, [integer]: any }

---All operands are worked out before the first statement, which may therefore change an input.
---@param signature string
---@param statements mpmrt.Statement[]
---@return string
function emit.func(signature, statements)
  local lines, names, count, failure = {}, {}, 0, emit.failure(signature:match "^%w+")
  local function fill(form, operands, first)
    local texts = {}
    for i = first, #operands do
      local x = operands[i]
      if graph.is_symbol(x) and not names[x] then
        count = count + 1
        if count > MOST_LINES then
          error(("this needs over %d operations: shorten its loops"):format(MOST_LINES), 0)
        end
        local value = fill(x.form, x, 1)
        names[x] = "_" .. #lines + 1
        lines[#lines + 1] = ("%s %s = %s;"):format(x.type, names[x], value)
        if x.needs_check then
          lines[#lines + 1] = ("if (uint(%s) > %du) %s"):format(names[x], x.high, failure)
        end
      end
      texts[#texts + 1] = graph.is_symbol(x) and names[x] or literal(x)
    end
    return form:format(table.unpack(texts))
  end
  local ending = {}
  for i, statement in ipairs(statements) do
    ending[i] = fill(statement[1], statement, 2)
  end
  table.move(ending, 1, #ending, #lines + 1, lines)
  local body = table.concat(lines, "\n    ")
  local needs_library = body:find "lua_" or body:find "log1p" or body:find "expm1"
  local include = needs_library and '#include "lib/lua.glsl"\n' or ""
  return ("%s%s {\n    %s\n}\n"):format(include, signature, body)
end

return emit
