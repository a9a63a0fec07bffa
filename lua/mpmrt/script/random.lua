-- Makes math.random repeatable. Lua seeds it from the clock, but a scene must give the same results
-- each time.
local core = require "mpmrt.core"

local random = {}

local draw, seed = math.random, math.randomseed

---Whether a simulation's seed may be mixed into the generator. It may not if the generator belongs
---to a host, or if the script has seeded it.
local is_ours = false

---Resets the generator before a script runs.
function random.begin()
  seed(0)
  is_ours = true
  ---@diagnostic disable-next-line: duplicate-set-field
  function math.randomseed(...) -- luacheck: ignore 122
    is_ours = false
    return seed(...)
  end
end

---@param number integer a simulation's seed
function random.mix_in(number)
  if is_ours and number ~= 0 then seed(number, draw(0)) end
end

---@return { state: string, is_ours: boolean }
function random.record() return { state = core.random_state(draw), is_ours = is_ours } end

---@param record { state: string, is_ours: boolean }
function random.recall(record)
  core.random_state(draw, record.state)
  is_ours = record.is_ours
end

return random
