-- Turns a figure into the bytes of a PNG, an SVG or a PDF, with gnuplot.
local command = require "mpmrt.base.command"
local commands = require "mpmrt.results.commands"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"
local lettering = require "mpmrt.results.lettering"

-- These keep a PDF's date where it can be blanked, and of one length: from version 1.18, cairo
-- would compress it.
local ENVIRONMENT = { "CAIRO_DEBUG_PDF=1", "TZ=UTC0" }

---@param script string
---@return string bytes
local function run(script)
  local input <close> = files.temporary()
  files.write(input.path, script)
  local result = command { "gnuplot", "--default-settings", input.path, environment = ENVIRONMENT }
  if not result then
    error(core.fail "a plot needs gnuplot on the PATH; on Debian, apt-get install gnuplot-nox")
  end
  if result.ending ~= 0 then
    core.fail("gnuplot failed: " .. result.messages:match "^%s*(.-)%s*$")
  end
  return result.output
end

---@param figure mpmrt.Figure
---@param format mpmrt.PlotFormat
---@return string bytes
return function(figure, format)
  local _ <close> = core.c_locale()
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
