-- Symbols, which stand for numbers and booleans that only the GPU will know, and their arithmetic.
-- Equal expressions are one symbol. An operand may always be a plain number or boolean instead.

---@class mpmrt.Symbol
---@field form string its GLSL, with %s for each operand
---@field type "float"|"int"|"bool"|"Svd"
---@field id integer
---@field is_whole boolean?
---@field is_strain boolean? whether it is a strain, or a sum or product of strains
---@field low number? the bounds of an int
---@field high number?
---@field needs_check boolean? whether it is an input that may really be above `high`
---@field [integer] mpmrt.Operand

---@alias mpmrt.Operand mpmrt.Symbol|number|boolean

local graph = { SELECT = "%s ? %s : %s", NOT = "!%s" }

local Symbol = {}
local SUM, EXP, MOST_INT, MOST_POWER = "%s + %s", "exp(%s)", 2 ^ 31 - 1, 64

---@type table<string, mpmrt.Symbol>, integer
local symbols, count = {}, 0

function graph.reset()
  symbols, count = {}, 0
end

---@param value any
---@return boolean
local function is_symbol(value) return rawequal(debug.getmetatable(value), Symbol) end
graph.is_symbol = is_symbol

---@param value any
---@return boolean
function graph.is_number(value)
  return type(value) == "number" or is_symbol(value) and value.type ~= "bool"
end

---@param value any
---@return boolean
function graph.is_boolean(value)
  return type(value) == "boolean" or is_symbol(value) and value.type == "bool"
end

---@param x any
---@return boolean
function graph.is_whole(x)
  if is_symbol(x) then return x.type == "int" or x.is_whole == true end
  return x % 1 == 0
end

---@param kind string
---@param form string
---@param ... mpmrt.Operand
---@return mpmrt.Symbol
local function node(kind, form, ...)
  local made, key = { ... }, kind .. form ---@type any, string
  for _, operand in ipairs(made) do
    key = key .. (is_symbol(operand) and " #" .. operand.id or (" %q"):format(operand))
  end
  if not symbols[key] then
    count = count + 1
    made.form, made.type, made.id = form, kind, count
    symbols[key] = setmetatable(made, Symbol)
  end
  return symbols[key]
end
graph.node = node

---@param x any
---@return any
local function float(x)
  if not is_symbol(x) then return x * 1.0 end
  if x.type ~= "int" then return x end
  local converted = node("float", "float(%s)", x)
  converted.is_whole = true
  return converted
end
graph.float = float

---@param form string of a GLSL function or operator on floats
---@param a any
---@param b any
---@return mpmrt.Symbol
local function apply(form, a, b)
  if b then return node("float", form, float(a), float(b)) end
  return node("float", form, float(a))
end
graph.apply = apply

---@param x any
---@param is_whole boolean
---@return any
function graph.mark_whole(x, is_whole)
  if is_whole and is_symbol(x) then x.is_whole = true end
  return x
end

-- Ids and counts stay integers, since a float cannot tell those above 2^24 apart. GLSL's wrap at
-- 2^31 where Lua's do not, so each one's bounds are followed.

---@param low number
---@param high number
---@param form string
---@param ... mpmrt.Operand
---@return mpmrt.Symbol
function graph.int(low, high, form, ...)
  if math.max(-low, high) > MOST_INT then
    local advice = "take a remainder first, as in id % 1000, or multiply it by 1.0"
    error("this whole number may pass 2^31, where the GPU's wrap round: " .. advice, 0)
  end
  local made = node("int", form, ...)
  made.low, made.high = low, high
  return made
end

---@param x any
---@return any low nil unless it is an integer
---@return any high
local function bounds(x)
  if is_symbol(x) then return x.low, x.high end
  if math.type(x) == "integer" then return x + 0.0, x + 0.0 end
end

---@param a any
---@param b any
---@return boolean
local function are_ints(a, b) return bounds(a) and bounds(b) and (is_symbol(a) or is_symbol(b)) end

local operators = {}

function operators.add(a, b)
  if not is_symbol(a) then
    a, b = b, a
  end
  if b == 0 then return a end
  -- Floats lose a small number beside a 1, where Lua's doubles keep it.
  if a.form == SUM and type(b) == "number" and type(a[2]) == "number" and math.abs(b) <= 3 then
    return operators.add(a[1], a[2] + b)
  end
  if a.form == EXP and b == -1 then return apply("expm1(%s)", a[1]) end
  return apply(SUM, a, b)
end

function operators.sub(a, b)
  if not is_symbol(b) then return operators.add(a, -b) end
  if a == 1 and b.form == EXP then return apply("-%s", operators.add(b, -1)) end
  return apply("%s - %s", a, b)
end

function operators.mul(a, b)
  if not is_symbol(a) then
    a, b = b, a
  end
  if b == 0 then return 0.0 end -- as drivers do, though 0 times infinity is NaN
  return b == 1 and a or apply("%s * %s", a, b)
end

function operators.div(a, b) return b == 1 and a or apply("%s / %s", a, b) end
function operators.mod(a, b) return apply("lua_modulo(%s, %s)", a, b) end

function operators.idiv(a, b)
  return graph.mark_whole(apply("lua_floor_divide(%s, %s)", a, b), true)
end

function operators.pow(a, b)
  if b == 0.5 then return apply("sqrt(%s)", a) end
  if is_symbol(b) or b % 1 ~= 0 or math.abs(b) > MOST_POWER then
    return apply("lua_power(%s, %s)", a, b)
  end
  if b < 0 then return operators.div(1.0, operators.pow(a, -b)) end
  if b <= 1 then return b == 1 and a or 1.0 end
  local half = operators.pow(a, b // 2)
  return operators.mul(operators.mul(half, half), b % 2 == 1 and a or 1.0)
end

---@param name string
---@param a any
---@param b any
---@return any result nil if the operator gives a float
local function of_ints(name, a, b)
  local p, q = bounds(a)
  local r, s = bounds(b)
  if name == "add" then return graph.int(p + r, q + s, SUM, a, b) end
  if name == "sub" then return graph.int(p - s, q - r, "%s - %s", a, b) end
  if name == "mul" then
    local low, high = math.min(p * r, p * s, q * r, q * s), math.max(p * r, p * s, q * r, q * s)
    return graph.int(low, high, "%s * %s", a, b)
  end
  if name ~= "mod" and name ~= "idiv" then return nil end
  if s < 0 then
    local function negative(x) return is_symbol(x) and of_ints("sub", 0, x) or -x end
    local result = of_ints(name, negative(a), negative(b))
    return name == "mod" and negative(result) or result
  end
  if r <= 0 or s > MOST_INT then
    error("this whole divisor may be 0, or pass 2^31: multiply it by 1.0 to use floats", 0)
  end
  if name == "mod" then return graph.int(0, s - 1, "lua_modulo(%s, %s)", a, b) end
  return graph.int(math.min(p, 0), math.max(q // r, 0), "lua_floor_divide(%s, %s)", a, b)
end

---@param x any
---@return number? constant nil unless x is a constant plus a strain
---@return any strain
local function parts_of(x)
  if not is_symbol(x) then return x, 0.0 end
  if x.is_strain then return 0.0, x end
  if x.form == SUM and type(x[2]) == "number" and x[1].is_strain then return x[2], x[1] end
end

---Keeps the constant apart from the strain, so that F F^T - I and log(det F), for F = I + H, are
---as accurate in floats at a strain of 1e-6 as they are at 0.1.
---@param name string
---@param a any
---@param b any
---@return any result nil unless both operands are constants plus strains
local function of_strains(name, a, b)
  if name == "div" and not is_symbol(b) and b ~= 0 and parts_of(a) then
    name, b = "mul", 1 / b
  end
  local j, r = parts_of(a)
  local k, s = parts_of(b)
  local are_finite = j and k and math.abs(j * k) < math.huge
  if not (are_finite and (name == "add" or name == "sub" or name == "mul")) then return nil end
  local function combine(operator, x, y)
    if is_symbol(x) or is_symbol(y) then return operators[operator](x, y) end
    return operator == "mul" and x * y or operator == "add" and x + y or x - y
  end
  local strain = combine(name, r, s)
  if name == "mul" and j * k == 0 then
    strain = operators.mul(a, b)
  elseif name == "mul" then
    strain = combine("add", combine("add", combine("mul", j, s), combine("mul", k, r)), strain)
  end
  if is_symbol(strain) then strain.is_strain = true end
  return combine("add", strain, combine(name, j, k))
end

---@param name string a metamethod's, without its underscores
---@param a any
---@param b any one of the two is a symbol
---@return any
function graph.arithmetic(name, a, b)
  if not operators[name] then
    error("a traced number has no bits to operate on: use %, // and *", 0)
  end
  local result = are_ints(a, b) and of_ints(name, a, b) or of_strains(name, float(a), float(b))
  if result then return result end
  local keeps_whole = name ~= "div" and name ~= "pow" and graph.is_whole(a) and graph.is_whole(b)
  return graph.mark_whole(operators[name](float(a), float(b)), keeps_whole)
end

---@param x mpmrt.Symbol
---@return mpmrt.Symbol
function graph.log(x)
  x = float(x)
  return x.form == SUM and x[2] == 1 and apply("log1p(%s)", x[1]) or apply("log(%s)", x)
end

---@param x any
---@return boolean whether it was made by adding 1
function graph.is_one_plus(x) return x == 1 or is_symbol(x) and x.form == SUM and x[2] == 1 end

---@param condition any
---@return any
function graph.negate(condition)
  if not is_symbol(condition) then return not condition end
  return condition.form == graph.NOT and condition[1] or node("bool", graph.NOT, condition)
end

---@param operator "<"|"<="|"=="
---@param a any
---@param b any one of the two is a symbol
---@return any
function graph.compare(operator, a, b)
  local fits = are_ints(a, b) and math.abs(is_symbol(a) and bounds(b) or a) <= MOST_INT
  if fits then return node("bool", "%s " .. operator .. " %s", a, b) end
  if operator == "==" and rawequal(a, b) then return node("bool", "!lua_is_nan(%s)", a) end
  return node("bool", "%s " .. operator .. " %s", float(a), float(b))
end

---@param condition mpmrt.Symbol
---@param a any
---@param b any both are numbers, or both are booleans
---@return any
function graph.select(condition, a, b)
  if graph.is_boolean(a) then
    if a == true and b == false then return condition end
    if a == false and b == true then return graph.negate(condition) end
    return node("bool", graph.SELECT, condition, a, b)
  end
  if are_ints(a, b) then
    local p, q = bounds(a)
    local r, s = bounds(b)
    local low, high = math.min(p, r), math.max(q, s)
    if math.max(-low, high) <= MOST_INT then
      return graph.int(low, high, graph.SELECT, condition, a, b)
    end
  end
  local made = node("float", graph.SELECT, condition, float(a), float(b))
  return graph.mark_whole(made, graph.is_whole(a) and graph.is_whole(b))
end

return graph
