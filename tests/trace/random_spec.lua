-- Random programs, traced and in plain Lua. MPMRT_SEED and MPMRT_FUNCTIONS choose others, and more.
local mpm = require "mpmrt"
local traced = require "support.traced"

local SEED = tonumber(os.getenv "MPMRT_SEED") or 1
local COUNT = tonumber(os.getenv "MPMRT_FUNCTIONS") or 60

-- In a form, E is a number, C a condition, V a vector, X a variable, K a constant and S statements.
-- Numbers stay small multiples of a power of 2, so floats hold them exactly and branch as Lua.
local GRAMMAR = {
  K = { "0", "1", "-1", "2", "0.5", "-0.25", "3", "gain", "list[2]" },
  X = { "a", "b", "u.x", "u[2]", "w.y", "box.n" },
  E = {
    leaves = { "X", "X", "v.x", "v.y", "K", "(id % 5)" },
    "(E + E)",
    "(E - E)",
    "(- E)",
    "(snap(E) * snap(E))",
    "(snap(E) ^ 2)",
    "(E // 1.5)",
    "(E % -2)",
    "(E / 4)",
    "math.min(E, E)",
    "math.max(E, K, E)",
    "math.abs(E)",
    "math.ceil(E)",
    "math.fmod(E, 3)",
    "(C and E or E)",
    "mpm.where(E, E, E)",
    "(above(E, E) or E)",
    "list[C and 1 or 3]",
    "(V).y",
    "(V):dot { 1, -2 }",
  },
  C = {
    leaves = { "(v.x < v.y)", "(a == b)", "(v.y ~= 0)", "flag" },
    "(E < E)",
    "(E <= K)",
    "(E > 1)",
    "(E >= E)",
    "(E == E)",
    "(E ~= K)",
    "(not C)",
    "(C and C)",
    "(C or C)",
    "(not C == not C)",
    "above(E, E)",
    "(V == V)",
  },
  V = {
    leaves = { "u", "w", "mpm.vector(v)" },
    "(V + V)",
    "(0.5 * V)",
    "mpm.vector { E, E }",
    "(C and V or V)",
    "(mpm.matrix { 1, snap(E), 0, -1 } * mpm.vector { snap(E), K })",
  },
  S = {
    leaves = { "X = snap(E);", "flag = C;", "bump(E);" },
    "S S",
    "S S S",
    "u = V; u.x, u.y = snap(u.x), snap(u.y);",
    "u, w = w, u;",
    "if C then S end",
    "if C then S elseif C then S else S end",
    "if C then return { E, E } end",
    "for i = 1, 3 do S if C then break end a = a + i end",
    "do local n = 0; repeat S n = n + 1 until n == 2 or C end",
    "do local old = a; local function undo() b = old end S if C then undo() end end",
  },
}

local PROGRAM = [[
  local mpm, gain, list = ..., 1.5, { 4, -2, 0.75 }
  local function snap(x) return math.floor(4 * x) %% 32 / 4 - 4 end
  local function above(x, y) if x > y then return x end end
  return function(v, id)
    local a, b, flag, box = v.x, v.y, v.x > 0, { n = 0 }
    local u, w = v + { 1, 0 }, mpm.vector { 0, 1 }
    local function bump(x) box.n = snap(box.n + x) end
    %s
    return { a + 2 * u.x - w.y + (flag and 1 or 0), b + 2 * u.y - w.x + box.n }
  end
]]

local function expand(symbol, depth)
  local forms = GRAMMAR[symbol]
  forms = (depth <= 0 or math.random(6) == 1) and forms.leaves or forms
  local form = forms[math.random(#forms)]
  return (form:gsub("%u", function(part)
    return expand(part, symbol == "S" and part ~= "S" and 2 or depth - 1)
  end))
end

describe("a random function", function()
  it("gives on the GPU what it gives in plain Lua", function()
    local sim <close> = traced.simulation()
    for n = 1, COUNT do
      math.randomseed(SEED, n)
      local body = expand("S", 2) .. "\n" .. expand("S", 2) .. "\n" .. expand("S", 1)
      traced.agrees(sim, assert(load(PROGRAM:format(body)))(mpm), 0, "in\n" .. body)
    end
  end)
end)
