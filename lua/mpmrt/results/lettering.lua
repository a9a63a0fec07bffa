-- Makes a plot's titles and labels fit to be drawn, and warns of what cannot be.
local command = require "mpmrt.base.command"
local warn = require "mpmrt.base.warn"

local lettering = {}

---Whether a character is in no font, or is not allowed in XML.
---@param code integer
---@return boolean
local function is_unprintable(code)
  local is_control = code < 0x20 and code ~= 9 and code ~= 10 or code >= 0x7f and code < 0xa0
  return is_control or code == 0xfffe or code == 0xffff
end

---@param bytes string
---@return string
local function spell_out(bytes)
  return (bytes:gsub(".", function(byte) return ("\\x%02X"):format(byte:byte()) end))
end

---Spells out control characters, and bytes that are not UTF-8, as \xB5 and the like.
---@param text string
---@return string printable UTF-8, whose only control characters are tabs and line feeds
function lettering.printable(text)
  local lines = string.gsub(text, "\r\n?", "\n")
  local printable = lines:gsub("[^\x80-\xBF]?[\x80-\xBF]*", function(bytes)
    if bytes == "" or not utf8.len(bytes, 1, 1) then return spell_out(bytes) end
    local code = utf8.codepoint(bytes)
    if is_unprintable(code) then return spell_out(bytes) end
    return utf8.char(code) .. spell_out(bytes:sub(#utf8.char(code) + 1))
  end)
  if printable ~= lines then
    warn("a plot's text has control characters or is not UTF-8, so it reads '%s'", printable)
  end
  return printable
end

---@param text string in UTF-8
---@return table<integer, true> codes of the characters that no installed font has
local function missing_from_fonts(text)
  local missing = {}
  for _, code in utf8.codes(text) do
    missing[code] = code > 0xff or nil
  end
  if not next(missing) then return missing end
  local listed = command { "fc-list", "--format", "%{charset}\n" }
  local spans = listed and listed.output or ""
  if spans == "" then return {} end -- without fontconfig's tools, nothing is known
  for from, to in spans:gmatch "(%x+)%-?(%x*)" do
    local first, last = tonumber(from, 16), tonumber(to, 16) or tonumber(from, 16)
    for code in pairs(missing) do
      if code >= first and code <= last then missing[code] = nil end
    end
  end
  return missing
end

---Spells out the characters that this machine's fonts lack, as <U+6C34> and the like. gnuplot would
---draw a box for each, so large that it hides the plot.
---@param text string in UTF-8
---@return string
function lettering.in_fonts(text)
  local missing = missing_from_fonts(text)
  if not next(missing) then return text end
  local spelled = text:gsub(utf8.charpattern, function(character)
    local code = utf8.codepoint(character)
    return missing[code] and ("<U+%04X>"):format(code)
  end)
  local message = "the installed fonts lack some of '%s', so the plot reads '%s'; "
    .. "install a font that has it, such as fonts-noto, or plot an SVG"
  warn(message, text, spelled)
  return spelled
end

return lettering
