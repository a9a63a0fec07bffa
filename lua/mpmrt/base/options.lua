-- What the command line asks of a script. In any other host, these defaults stand.

---@class mpmrt.Options
---@field overrides table<string, string> each name=value
---@field duration number?
---@field frames integer?
---@field out string
---@field export table<string, boolean> by format
---@field fields string? the fields to export, with commas between them
---@field video string? the film's path
---@field checkpoint integer? the frames between two checkpoints
---@field resume boolean?
---@field is_resumable boolean? whether --checkpoint or --resume was given
---@field code_digest string? of the script, without its comments and layout
---@field program mpmrt.Program?
---@field profile boolean?
---@field quiet boolean?
---@field sandbox table? the sandbox's limits
---@field swept table<string, string[]>? in a case of a sweep, all values of each parameter
---@field on_report fun(rows: string[][])? in a case of a sweep, takes the results
local options = { overrides = {}, out = "out", export = {} }

return options
