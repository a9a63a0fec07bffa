-- Asserts that `call` raises an error that contains `text`, at a line of the calling script.
local assert = require "luassert"

return function(text, call)
  local ok, message = pcall(call)
  assert.is_false(ok)
  assert.matches(text, message, 1, true)
  assert.matches("^[^:]*%.lua:%d+: ", message)
end
