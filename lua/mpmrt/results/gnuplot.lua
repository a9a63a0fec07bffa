-- Turns a figure into the bytes of a PNG, an SVG or a PDF, with gnuplot.
local commands = require "mpmrt.results.commands"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local lettering = require "mpmrt.results.lettering"

local COMMAND_NOT_FOUND = 127

-- These keep a PDF's date where it can be blanked, and of one length: from version 1.18, cairo
-- would compress it.
local ENVIRONMENT = "CAIRO_DEBUG_PDF=1 TZ=UTC0"

---The script goes through a file, since writing to a pipe that nothing reads raises SIGPIPE.
---@param script string
---@return string bytes
local function run(script)
  local input <close> = files.temporary()
  local picture <close> = files.temporary()
  local file <close> = assert(io.open(input.path, "wb"))
  assert(assert(file:write(script)):flush())
  local command = "%s gnuplot --default-settings %s 2>&1 >%s"
  local pipe = assert(io.popen(command:format(ENVIRONMENT, input.path, picture.path)))
  local output = pipe:read "a"
  local succeeded, _, status = pipe:close()
  if status == COMMAND_NOT_FOUND then
    core.fail "a plot needs gnuplot on the PATH: apt-get install gnuplot-nox"
  end
  if not succeeded then core.fail("gnuplot failed: " .. output:match "^%s*(.-)%s*$") end
  return assert(files.read(picture.path))
end

---@param figure mpmrt.Figure
---@param format mpmrt.PlotFormat
---@return string bytes
return function(figure, format)
  if core.is_confined() then core.fail "the sandbox cannot plot, since that starts gnuplot" end
  local prepared = {} -- so that a text which is used twice is warned of once
  local function letter(text)
    prepared[text] = prepared[text] or format.letter(lettering.printable(text))
    return prepared[text]
  end
  local script = "set encoding utf8\nset terminal %s noenhanced\n%s"
  local bytes = run(script:format(format.terminal, commands(figure, letter, format.marker_scale)))
  return format.finish and format.finish(bytes) or bytes
end
