---@meta
-- What only the mpmrt program can do. runtime/bind/interpreter.c gives it to mpmrt.cli.

---@class mpmrt.Program
local program = {}

---@return boolean
function program.was_interrupted() end

---Forgets Ctrl-C, so that scripts run again.
function program.resume() end

---While the interrupt is held, Ctrl-C is recorded but does not stop the script.
---@param is_held boolean
function program.hold_interrupt(is_held) end

---@param history_path string?
---@return (fun(prompt: string): string?)? read_line nil unless standard input is a terminal
function program.editor(history_path) end

---Starts this program in a new process, which ends if this one does.
---@param argv string[] from 0
---@param output file*? takes its standard output
---@return integer process
function program.start_again(argv, output) end

---@param process integer
---@param manner "poll"|"kill"
---@return integer|string|nil ending its exit status, or its signal's description; nil while it runs
function program.wait_for(process, manner) end

---Sleeps for a few milliseconds, between two polls.
function program.pause() end

---@param path string
---@return boolean locked false if another process holds the lock
function program.lock_folder(path) end

---@param path string
---@return string? absolute nil if there is no such file
function program.real_path(path) end

---@return string? path of this program
function program.path() end

---The processes of a sweep under mpirun: runtime/bind/ranks.c.
---@class mpmrt.Ranks
---@field rank integer from 0
---@field local_rank integer among those of its machine
---@field count integer
---@field send fun(rank: integer, text: string)
---@field receive fun(): string?, integer? a text and its sender, or after a short pause nothing
---@field finish fun()
