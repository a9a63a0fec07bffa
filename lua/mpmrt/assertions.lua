-- What require "mpmrt.spec" adds to luassert. lua/meta/spec.lua describes it.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"

---Each assertion returns whether it holds, and a description of what it found. It returns nil if
---both it and its negation must fail, as they do for a NaN.
---@type table<string, fun(...): boolean?, string>
local assertions = {}

---@param value any a number or a list of them
---@param name string
---@return number[]
local function to_row(value, name)
  if type(value) == "number" then return { value } end
  check.that(type(value) == "table" and #value > 0, name, "a number or a list of numbers", value)
  for i = 1, #value do
    check.that(type(value[i]) == "number", "each component of " .. name, "a number", value[i])
  end
  return value
end

---@param value any
---@param name string
---@return any[]
local function to_rows(value, name)
  if type(value) == "userdata" and tostring(value):find "^array " then return value:totable() end
  local is_list = type(value) == "table" and (#value > 0 or next(value) == nil)
  check.that(is_list, name, "an array or a list of rows", value)
  return value
end

---@param tolerance any
---@param name string
local function check_tolerance(tolerance, name)
  local is_valid = check.is_finite(tolerance) and tolerance >= 0
  check.that(is_valid, name, "a finite number of at least 0", tolerance)
end

---@param row number[]
---@return string
local function show(row)
  local texts = {}
  for i = 1, #row do
    texts[i] = csv.text(row[i])
  end
  return #row == 1 and texts[1] or "{ " .. table.concat(texts, ", ") .. " }"
end

---@param a number[]
---@param b number[]
---@return number distance infinite if their lengths differ, and NaN if either has a NaN
local function distance(a, b)
  local sum = #a == #b and 0.0 or math.huge
  for i = 1, math.max(#a, #b) do
    local x, y = a[i] or 0, b[i] or 0
    if x ~= y then sum = sum + (x - y) ^ 2 end
  end
  return math.sqrt(sum)
end

---@param expected number[]
---@param actual number[]
---@param tolerance number
---@return boolean? holds
---@return string finding
local function compare(expected, actual, tolerance)
  local _ <close> = core.c_locale()
  local gap = distance(expected, actual)
  local both = ("expected %s, got %s: "):format(show(expected), show(actual))
  if gap ~= gap then return nil, both .. "NaN never passes" end
  if #expected ~= #actual then return false, both .. "their lengths differ" end
  return gap <= tolerance, both .. ("%.3g apart, with a tolerance of %g"):format(gap, tolerance)
end

function assertions.vector_near(expected, actual, tolerance)
  check_tolerance(tolerance, "the tolerance")
  return compare(to_row(expected, "the expected vector"), to_row(actual, "the vector"), tolerance)
end

function assertions.array_near(expected, actual, tolerance)
  check_tolerance(tolerance, "the tolerance")
  expected, actual = to_rows(expected, "the expected array"), to_rows(actual, "the array")
  if #expected ~= #actual then
    return false, ("expected %d rows, got %d"):format(#expected, #actual)
  end
  if #actual == 0 then return true, "both are empty" end
  local worst, widest, differing = 1, 0.0, 0
  for i = 1, #actual do
    local gap = distance(to_row(expected[i], "a row"), to_row(actual[i], "a row"))
    if gap > tolerance or gap ~= gap then differing = differing + 1 end
    if widest == widest and (gap > widest or gap ~= gap) then
      worst, widest = i, gap
    end
  end
  local a, b = to_row(expected[worst], "a row"), to_row(actual[worst], "a row")
  local holds, finding = compare(a, b, tolerance)
  local message = "%d of %d rows differ; the worst is row %d: %s"
  return holds, message:format(differing, #actual, worst, finding)
end

---@param sim any
---@param tolerances any
---@param action any
---@return table totals
local function totals_before(sim, tolerances, action)
  check.that(type(sim) == "userdata", "the first argument", "a simulation", sim)
  local is_map = type(tolerances) == "table" and next(tolerances) and #tolerances == 0
  check.that(is_map, "the tolerances", "named, as in { mass = 0, momentum = 1e-6 }", tolerances)
  check.that(type(action) == "function", "the third argument", "a function", action)
  local totals = sim:totals()
  for name, tolerance in pairs(tolerances) do
    if totals[name] == nil then
      core.fail(core.unknown("total", tostring(name), check.sorted_keys(totals)))
    end
    check_tolerance(tolerance, "the tolerance of " .. name)
  end
  return totals
end

function assertions.conserves(sim, tolerances, action)
  local before = totals_before(sim, tolerances, action)
  action()
  local after, kept, lost = sim:totals(), {}, {}
  for _, name in ipairs(check.sorted_keys(tolerances)) do
    local old, new = to_row(before[name], name), to_row(after[name], name)
    local holds, finding = compare(old, new, tolerances[name])
    if holds == nil then return nil, name .. ": " .. finding end
    table.insert(holds and kept or lost, name .. ": " .. finding)
  end
  return #lost == 0, table.concat(#lost == 0 and kept or lost, "\n")
end

---Wraps an assertion for luassert. A misuse becomes a failure, which luassert reports at the spec's
---line.
---@param assertion fun(...): boolean?, string
---@return fun(state: table, arguments: table): boolean
local function adapt(assertion)
  return function(state, arguments)
    local ran, holds, finding = pcall(assertion, table.unpack(arguments, 1, 3))
    if not ran then
      local misuse = tostring(holds):match "^[^\n]-luassert[^:]*:%d+: (.*)"
      if not misuse then error(holds, 0) end
      holds, finding = nil, misuse
    elseif holds and not state.mod then
      finding = "expected a difference beyond the tolerance\n" .. finding
    end
    if arguments[4] ~= nil then finding = ("%s\n%s"):format(arguments[4], finding) end
    arguments[1], arguments.n, arguments.nofmt = finding, 1, { true }
    if holds == nil then return not state.mod end
    return holds
  end
end

---Registers the assertions at each require, since busted may have loaded luassert anew.
---@return table luassert
return function()
  local found, luassert = pcall(_G.require, "luassert")
  if not found then
    core.fail("mpmrt.spec needs busted for Lua 5.4: apt-get install lua-busted\n" .. luassert)
  end
  _G.require("say"):set("assertion.mpmrt", "%s")
  for name, assertion in pairs(assertions) do
    luassert:register("assertion", name, adapt(assertion), "assertion.mpmrt", "assertion.mpmrt")
  end
  return luassert
end
