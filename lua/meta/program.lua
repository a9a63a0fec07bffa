---@meta
-- What only the mpmrt program can do. runtime/bind/interpreter.c gives it to mpmrt.cli.

---@class mpmrt.Program
local program = {}

---@return boolean
function program.was_interrupted() end

---Forgets Ctrl-C, so that scripts run again.
function program.resume() end

---While it is held, Ctrl-C is only noted.
---@param is_held boolean
function program.hold_interrupt(is_held) end

---@param history_path string?
---@return (fun(prompt: string): string?)? read_line nil unless standard input is a terminal
function program.editor(history_path) end

---Runs this program in a new process, and waits for it. Ctrl-C ends that process.
---@param argv string[] from 0
---@return integer? status
---@return string? signal its description, if one ended the process
function program.run_again(argv) end

---@param path string
---@return boolean locked false if another process holds the lock
function program.lock_folder(path) end

---@param path string
---@return string? absolute nil if there is no such file
function program.real_path(path) end
