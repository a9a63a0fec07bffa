-- Stands in for the module luasystem, of which busted needs only the clock.
local now = require("mpmrt").now

local to_epoch = os.time() - now()

return {
  monotime = now,
  gettime = function() return to_epoch + now() end,
  sleep = function(seconds)
    local last = now() + seconds
    repeat
    until now() >= last
  end,
}
