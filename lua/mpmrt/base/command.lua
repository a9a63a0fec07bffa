-- Runs another program to its end. No shell reads the arguments, so any text stays text.
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"

---@class mpmrt.Command
---@field [integer] string the program, which is looked up on the PATH, and its arguments
---@field folder string? that it works in
---@field environment string[]? further variables, as NAME=value

---@class mpmrt.CommandResult
---@field ending integer|string its exit status, or its signal's description
---@field output string
---@field messages string its standard error

---@param command mpmrt.Command
---@return mpmrt.CommandResult? result nil if there is no such program
return function(command)
  local output <close> = files.temporary()
  local messages <close> = files.temporary()
  local to_output <close> = assert(core.open(output.path, "write"))
  local to_messages <close> = assert(core.open(messages.path, "write"))
  local folder, environment = command.folder or ".", command.environment or {}
  local ending = core.run_command(command, environment, folder, to_output, to_messages)
  return ending
    and {
      ending = ending,
      output = assert(files.read(output.path)),
      messages = assert(files.read(messages.path)),
    }
end
