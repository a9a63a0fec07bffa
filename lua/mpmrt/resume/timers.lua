-- Remembers the values that a script has read from clocks. A variable that holds such a value
-- differs from run to run, which must not count as an edit.
local timers = {}

local MOST_READINGS = 1e5 -- a script may poll a clock without end

---@type table<number|string, true>, integer
local readings, count = {}, 0

---@param library table
---@param name string
local function watch(library, name)
  local read = library[name]
  library[name] = function(first, time)
    local value = read(first, time)
    local is_present = type(first) ~= "table" and not time -- os.time and os.date also convert dates
    if is_present and not readings[value] and count < MOST_READINGS then
      readings[value], count = true, count + 1
    end
    return value
  end
end

---@param mpm table
function timers.watch(mpm)
  watch(mpm, "now")
  for _, name in ipairs { "clock", "date", "time" } do
    watch(os, name)
  end
end

---@param value any
---@return boolean
function timers.has_given(value) return readings[value] == true end

return timers
