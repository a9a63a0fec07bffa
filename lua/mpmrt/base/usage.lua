-- Mistakes on the command line. They are a distinct type of error, since they have their own exit
-- status.
local usage = {}

local Mistake = { __tostring = function(mistake) return mistake.message end }

---@param message string
function usage.fail(message) error(setmetatable({ message = message }, Mistake)) end

---@param err any
---@return boolean
function usage.is_mistake(err) return getmetatable(err) == Mistake end

return usage
