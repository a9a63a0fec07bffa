-- mpmrt -i: reads, runs and prints.
local explain = require "mpmrt.cli.explain"
local pretty = require "mpmrt.cli.pretty"

local prompt = {}

---@param text string
---@return function? chunk
---@return string? problem
local function compile(text)
  local expression, first_problem = load("return " .. text, "=stdin", "t")
  if expression then return expression end
  local statement, problem = load(text, "=stdin", "t")
  -- An expression such as "1 +" may go on in the next line too.
  return statement, not statement and first_problem and first_problem:match ".*<eof>$" or problem
end

---Reads lines until they form a complete chunk. Returns nothing at the end of the input.
---@param read_line fun(prompt: string): string?
---@return function? chunk
---@return string? problem
local function read_chunk(read_line)
  local text = read_line "> "
  while text do
    local chunk, problem = compile(text)
    if not (problem and problem:find "<eof>$") then return chunk, problem end
    local line = read_line ">> "
    if not line then return nil, problem end
    text = text .. "\n" .. line
  end
end

---@param chunk function
local function run_and_print(chunk)
  local values = table.pack(chunk())
  for i = 1, values.n do
    values[i] = pretty(values[i])
  end
  if values.n > 0 then print(table.concat(values, "\t")) end
end

---Runs a function so that neither an error nor Ctrl-C ends the session.
---@param program mpmrt.Program
---@param action function
---@param ... any
---@return any err
function prompt.attempt(program, action, ...)
  local ok, err = xpcall(action, explain, ...)
  io.stdout:flush()
  if program.was_interrupted() then
    ok, err = false, "interrupted"
  end
  program.resume()
  return not ok and err or nil
end

---@param program mpmrt.Program
function prompt.run(program)
  local home = os.getenv "HOME"
  local read_line = program.editor(home and home .. "/.mpmrt_history")
    or function() return io.stdin:read "l" end
  while true do
    local chunk, problem = read_chunk(read_line)
    if program.was_interrupted() then
      program.resume() -- Ctrl-C drops what was being typed
    elseif chunk or problem then
      problem = problem or prompt.attempt(program, run_and_print, chunk)
      if problem then io.stderr:write(tostring(problem), "\n") end
    else
      return
    end
  end
end

return prompt
