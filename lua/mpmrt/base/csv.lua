-- Comma-separated values, quoted as in RFC 4180.
local core = require "mpmrt.core"

local csv = {}

---@alias mpmrt.Cell number|string|boolean

---@class mpmrt.Record
---@field [integer] string
---@field line integer the line on which the record starts

---A float gets the fewest digits that read back as the same double, and never reads as an integer.
---@param value mpmrt.Cell?
---@return string
function csv.text(value)
  if value == nil then return "" end
  if math.type(value) ~= "float" then return tostring(value) end
  if value ~= value then return "nan" end
  local _ <close> = core.c_locale()
  local text = ""
  for _, format in ipairs { "%.15g", "%.16g", "%.17g" } do
    text = format:format(value)
    if tonumber(text) == value then break end
  end
  return text:find "^%-?%d+$" and text .. ".0" or text
end

---@param rows (mpmrt.Cell?)[][] the first row sets the number of columns
---@return string
function csv.encode(rows)
  local lines = {}
  for i, row in ipairs(rows) do
    local fields = {}
    for column = 1, #rows[1] do
      local text = csv.text(row[column])
      -- A lone empty field would be a blank line, which readers skip.
      local is_quoted = text:find '[,"\r\n]' or text == "" and #rows[1] == 1
      fields[column] = is_quoted and '"' .. text:gsub('"', '""') .. '"' or text
    end
    lines[i] = table.concat(fields, ",") .. "\n"
  end
  return table.concat(lines)
end

---@param text string
---@param start integer
---@return string? field nil if its quote is never closed
---@return integer after
local function read_field(text, start)
  local at = text:match('^ *()"', start)
  if not at then return text:match("^([^,\r\n]*)()", start) end
  local parts = {}
  repeat
    local part, after = text:match('^"([^"]*)"()', at)
    if not part then return nil, start end
    parts[#parts + 1], at = part, after
  until text:sub(at, at) ~= '"'
  return table.concat(parts, '"'), text:match("^ *()", at)
end

---@param text string
---@return mpmrt.Record[]? records
---@return string? problem
function csv.decode(text)
  local records, line = {}, 1
  local at = text:match "^\u{FEFF}()" or 1
  while at <= #text do
    local record, start = { line = line }, at
    repeat
      local field, after = read_field(text, at)
      local mark = text:match("^\r\n", after) or text:sub(after, after)
      if not field or mark:find "[^,\r\n]" then
        return nil, ("line %d has a quote that does not enclose a whole cell"):format(line)
      end
      record[#record + 1], at = field, after + #mark
    until mark ~= ","
    records[#records + 1] = record
    line = line + select(2, text:sub(start, at - 1):gsub("\r\n?", "\n"):gsub("\n", ""))
  end
  return records
end

return csv
