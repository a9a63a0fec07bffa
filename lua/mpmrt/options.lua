-- What the command line asks of a script. In any other host, these defaults stand.

---@class mpmrt.Options
---@field overrides table<string, string> each name=value
---@field duration number?
---@field frames integer?
---@field out string
---@field export table<string, boolean> by format
---@field profile boolean?
---@field quiet boolean?
local options = { overrides = {}, out = "out", export = {} }

return options
