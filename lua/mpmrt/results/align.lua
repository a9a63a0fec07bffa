-- Lays out rows of cells as text in aligned columns, for people to read.
local core = require "mpmrt.core"


---@param value mpmrt.Cell?
---@return string
local function text_of(value)
  if value == nil then return "" end
  if value ~= value then return "nan" end
  if math.type(value) == "float" then return ("%.6g"):format(value) end
  return (tostring(value):gsub("%c", " "))
end

---@param text string
---@return integer
local function width_of(text) return utf8.len(text) or #text end

---A column that holds any number is aligned to the right.
---@param name string
---@param rows (mpmrt.Cell?)[][]
---@param place integer
---@return string[] texts of one width: the name, a rule, and each cell
local function column(name, rows, place)
  local texts, width, is_right = { text_of(name), "" }, width_of(name), false
  for i, row in ipairs(rows) do
    texts[i + 2] = text_of(row[place])
    width = math.max(width, width_of(texts[i + 2]))
    is_right = is_right or type(row[place]) == "number"
  end
  texts[2] = ("-"):rep(width)
  for i, text in ipairs(texts) do
    local padding = (" "):rep(width - width_of(text))
    texts[i] = is_right and padding .. text or text .. padding
  end
  return texts
end

---@param names string[]
---@param rows (mpmrt.Cell?)[][]
---@return string
return function(names, rows)
  local _ <close> = core.c_locale()
  local lines = column(names[1], rows, 1)
  for place = 2, #names do
    for i, text in ipairs(column(names[place], rows, place)) do
      lines[i] = lines[i] .. "  " .. text
    end
  end
  for i, line in ipairs(lines) do
    lines[i] = line:match "^.*%S" or ""
  end
  return table.concat(lines, "\n")
end
