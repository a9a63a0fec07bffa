-- The state of a trace, as it follows both sides of each branch and merges what they leave.
--
-- Numbers and booleans that differ between two sides merge into a symbol, and other values into a
-- choice. A trace may change only the tables that it has made, so no symbol can outlive it.
local core = require "mpmrt.core"
local graph = require "mpmrt.trace.graph"

---@class mpmrt.Choice
---@field condition mpmrt.Symbol
---@field yes any
---@field no any

local paths = {}

local Choice = {}
local MOST_DEPTH, MOST_STEPS = 200, 1000000

---@type table<table, integer> when each of the trace's own tables was made, by `clock`
local born = {}
---@type table<table, table<any, any[]>>? what the present side of a branch has overwritten
local journal
---@type table<mpmrt.Symbol, boolean>, mpmrt.Symbol[] the conditions that hold on this path
local facts, assumed = {}, {}
local clock, began, depth, steps = 0, 0, 0, 0

function paths.reset()
  born, journal, facts, assumed = setmetatable({}, { __mode = "k" }), nil, {}, {}
  clock, began, depth, steps = 0, 0, 0, 0
end

---Counts a unit of work.
function paths.step()
  steps = steps + 1
  if steps % 1000 == 0 and core.is_exhausted() then -- its own check spares the runtime's code
    error("the script has run more than the sandbox's limit of instructions", 0)
  end
  if steps > MOST_STEPS then
    local advice = "shorten its loops, or use mpm.where in place of branches that return or break"
    error(("tracing this takes over %d instructions: %s"):format(MOST_STEPS, advice), 0)
  end
end

---@generic T
---@param made T
---@return T
function paths.own(made)
  born[made] = clock
  return made
end

---@param value table
---@return boolean
function paths.owns(value) return born[value] ~= nil end

---@param value table
---@return boolean whether it was made on the present side of the innermost branch
function paths.is_new(value) return (born[value] or -1) >= began end

---@return boolean
function paths.is_in_branch() return depth > 0 end

---@param holder table one of the trace's own
---@param key any
---@param value any
function paths.write(holder, key, value)
  if journal and born[holder] < began then
    local old = journal[holder] or {}
    journal[holder], old[key] = old, old[key] or { rawget(holder, key) }
  end
  rawset(holder, key, value)
end

---@param value any
---@return boolean
local function is_choice(value) return rawequal(debug.getmetatable(value), Choice) end
paths.is_choice = is_choice

---@param condition any
---@return boolean? truth nil if this path leaves it open
local function decide(condition)
  if type(condition) == "boolean" then return condition end
  if condition.form ~= graph.NOT then return facts[condition] end
  local truth = facts[condition[1]]
  if truth ~= nil then return not truth end
end

---@param condition any
---@param truth boolean
local function note(condition, truth)
  if decide(condition) ~= nil then return end
  if condition.form == graph.NOT then return note(condition[1], not truth) end
  facts[condition], assumed[#assumed + 1] = truth, condition
end

---Takes a condition as given, and draws conclusions about the parts of merged conditions.
---@param condition mpmrt.Symbol
---@param truth boolean
local function assume(condition, truth)
  note(condition, truth)
  repeat
    local known = #assumed
    for _, fact in ipairs(assumed) do
      if fact.form == graph.SELECT then
        paths.step()
        if decide(fact[2]) == not facts[fact] then note(fact[1], false) end
        if decide(fact[3]) == not facts[fact] then note(fact[1], true) end
        local side = decide(fact[1])
        if side ~= nil then note(fact[side and 2 or 3], facts[fact]) end
      end
    end
  until #assumed == known
end

---@param count integer of the facts that are kept
local function retract(count)
  for i = #assumed, count + 1, -1 do
    facts[assumed[i]], assumed[i] = nil, nil
  end
end

---@param value any
---@return any value without the choices that this path has settled
local function resolve(value)
  while is_choice(value) do
    local truth = decide(value.condition)
    if truth == nil then break end
    value = value[truth and "yes" or "no"]
  end
  return value
end
paths.resolve = resolve

---@param condition any
---@param yes any
---@param no any
---@return any
local function choose(condition, yes, no)
  if condition == true or rawequal(yes, no) then return yes end
  if condition == false then return no end
  local are_numbers = graph.is_number(yes) and graph.is_number(no)
  if are_numbers or graph.is_boolean(yes) and graph.is_boolean(no) then
    return graph.select(condition, yes, no)
  end
  return setmetatable({ condition = condition, yes = yes, no = no }, Choice)
end
paths.choose = choose

---Applies a function that changes nothing to each value that a choice may have.
---@param value any
---@param apply fun(value: any, argument: any): any
---@param argument any
---@param done table? results so far, since choices share their parts
---@return any
function paths.map(value, apply, argument, done)
  value = resolve(value)
  if not is_choice(value) then return (apply(value, argument)) end
  done = done or {}
  if not done[value] then
    paths.step()
    local yes = paths.map(value.yes, apply, argument, done)
    done[value] = { choose(value.condition, yes, paths.map(value.no, apply, argument, done)) }
  end
  return done[value][1]
end

---@param value any
---@param condition mpmrt.Symbol
---@param truth boolean
---@return any value without the choices that the condition rules out
local function given(value, condition, truth)
  if not is_choice(value) then return value end
  local known = #assumed
  assume(condition, truth)
  value = resolve(value)
  retract(known)
  return value
end

---@param condition mpmrt.Symbol
---@param yes any
---@param no any
---@return any
local function merge(condition, yes, no)
  if rawequal(yes, no) then return yes end
  return choose(condition, given(yes, condition, true), given(no, condition, false))
end

---Follows one side of a branch, and then undoes its changes.
---@param condition mpmrt.Symbol
---@param truth boolean
---@param follow function
---@return table results
---@return table<table, table<any, any[]>> changes the values that it left
local function try(condition, truth, follow)
  local outer, outer_began, known = journal, began, #assumed
  clock = clock + 1
  journal, began = {}, clock
  assume(condition, truth)
  local results, changes = table.pack(follow(truth)), journal
  for holder, entries in next, changes do
    for key, entry in next, entries do
      local left = rawget(holder, key)
      rawset(holder, key, entry[1])
      entry[1] = left
    end
  end
  retract(known)
  journal, began = outer, outer_began
  return results, changes
end

---Calls `follow` with the condition's value, or with each if it has none yet.
---@param condition any
---@param follow fun(truth: boolean): ...
---@return any ... its results, merged
function paths.branch(condition, follow)
  local truth = decide(condition)
  if truth ~= nil then return follow(truth) end
  depth = depth + 1
  if depth > MOST_DEPTH then
    local advice = "write a for loop of a fixed length, up to %d, and break out of it"
    error("a traced value decides how often this repeats: " .. advice:format(MOST_DEPTH - 50), 0)
  end
  local yes, of_yes = try(condition, true, follow)
  local no, of_no = try(condition, false, follow)
  depth = depth - 1
  for holder, entries in next, of_yes do
    local others = of_no[holder] or {}
    for key, entry in next, entries do
      local other = others[key] or { rawget(holder, key) }
      others[key] = nil
      paths.step()
      paths.write(holder, key, merge(condition, entry[1], other[1]))
    end
  end
  for holder, entries in next, of_no do
    for key, entry in next, entries do
      paths.step()
      paths.write(holder, key, merge(condition, rawget(holder, key), entry[1]))
    end
  end
  local count = math.max(yes.n, no.n)
  for i = 1, count do
    yes[i] = merge(condition, yes[i], no[i])
  end
  return table.unpack(yes, 1, count)
end

---Calls `follow` with each value that a choice may have.
---@param value any
---@param follow fun(value: any): ...
---@return any ... its results, merged
function paths.split(value, follow)
  value = resolve(value)
  if not is_choice(value) then return follow(value) end
  paths.step()
  return paths.branch(value.condition, function() return paths.split(value, follow) end)
end

---@param value any
---@return any
local function truth_of(value)
  if not graph.is_boolean(value) then return value ~= nil end
  local truth = decide(value)
  if truth == nil then return value end
  return truth
end

---@param value any
---@return any condition whether `if` takes the value as true
function paths.truth(value) return paths.map(value, truth_of) end

---@param value any
---@return any condition
function paths.is_nil(value) return paths.map(value, rawequal, nil) end

return paths
