-- The message handler for scripts' errors.
local usage = require "mpmrt.base.usage"

---Adds a traceback of the script's own calls to a message, if there is more than one call.
---@param err any
---@return any
return function(err)
  if usage.is_mistake(err) then return err end
  local calls = {}
  for line in debug.traceback("", 2):gmatch "\n\t([^\n]*)" do
    if line:find "^.-:%d+:" and not line:find "^mpmrt:" then calls[#calls + 1] = line end
  end
  return tostring(err) .. (#calls > 1 and "\n  from " .. table.concat(calls, "\n  from ") or "")
end
