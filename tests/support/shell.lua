-- Runs programs, and keeps files, for specs.
local shell = { mpmrt = os.getenv "MPMRT" or "build/mpmrt" }

-- Under Wine, and else false.
shell.wine = package.config:sub(1, 1) == "\\" and require "support.wine"

-- For more ranks than cores, which talk through shared memory alone.
shell.mpirun = "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader "

function shell.quote(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

function shell.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

function shell.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  file:write(text)
  return path
end

local function run_line(line)
  local pipe = assert(io.popen(line))
  local output = pipe:read "a"
  return select(3, pipe:close()), output
end

-- Gives the exit status, standard output and standard error. No display is passed on.
function shell.run(command)
  local errors = shell.wine and shell.wine.temporary_name() or os.tmpname()
  local line = ("unset DISPLAY WAYLAND_DISPLAY; { %s\n} 2>%s"):format(command, errors)
  local status, output = (shell.wine and shell.wine.run or run_line)(line)
  local messages = shell.read(errors)
  os.remove(errors)
  return status, output, messages
end

function shell.program(arguments) return shell.run(shell.mpmrt .. " " .. arguments) end

-- The start of a command that runs the program with another working folder.
function shell.program_in(folder)
  return ('program=$(realpath %s); cd %s; "$program" '):format(shell.mpmrt, folder.path)
end

function shell.code(code, arguments)
  return shell.program(("-e %s %s"):format(shell.quote(code), arguments or ""))
end

-- A new folder, which goes when the value is closed. `folder / name` is a path in it.
function shell.folder()
  local path = select(2, shell.run "mktemp -d"):gsub("\n", "")
  return setmetatable({ path = path }, {
    __div = function(_, name) return path .. "/" .. name end,
    __close = function() shell.run("rm -rf " .. shell.quote(path)) end,
  })
end

-- Decodes a picture with ImageMagick. Gives its size, and a function for a pixel from the top left.
function shell.picture(path)
  local _, ppm = shell.run(("convert %s -depth 8 ppm:-"):format(shell.quote(path)))
  local width, height, start = ppm:match "^P6%s+(%d+)%s+(%d+)%s+255%s()"
  return tonumber(width),
    tonumber(height),
    function(x, y)
      local at = start + 3 * (y * tonumber(width) + x)
      return ppm:byte(at, at + 2)
    end
end

return shell
