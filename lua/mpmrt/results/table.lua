-- mpm.table: rows of results under named columns.
local align = require "mpmrt.results.align"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local figure = require "mpmrt.results.figure"
local files = require "mpmrt.base.files"
local formats = require "mpmrt.results.formats"
local gnuplot = require "mpmrt.results.gnuplot"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local tables = require "mpmrt.resume.tables"
local warn = require "mpmrt.base.warn"

---@class mpmrt.Table
---@field package names string[]
---@field package places table<string, integer> of the columns, by name
---@field package cells (mpmrt.Cell?)[][] by row, then by the column's index
---@operator len: integer
local Table = {}

local metatable = { __name = "mpm.table" }
local IS_CELL = { number = true, string = true, boolean = true }

---@param self any
local function check_self(self)
  if getmetatable(self) ~= metatable then
    core.fail "this is a method of a table: call it with a colon, and not a dot"
  end
end

---@param path any
local function check_path(path)
  local is_path = type(path) == "string" and path:find "^[^\0]+$"
  check.that(is_path, "the path", "a file's name", path)
end

---@param self mpmrt.Table
---@param name any
---@return integer
local function place_of(self, name)
  return self.places[name] or core.fail(core.unknown("column", tostring(name), self.names))
end

---@param self mpmrt.Table
---@param row table
---@return (mpmrt.Cell?)[]
local function cells_of(self, row)
  local cells, listed, named = {}, 0, false
  for key, value in pairs(row) do
    if math.type(key) == "integer" and key >= 1 then
      cells[key], listed = value, math.max(listed, key)
    else
      cells[place_of(self, key)], named = value, true
    end
  end
  if named and listed > 0 then core.fail "a row is a list or has column names, but not both" end
  if not named and listed ~= #self.names then
    local message = "a row needs %d values (%s), but has %d"
    core.fail(message:format(#self.names, table.concat(self.names, ", "), listed))
  end
  return cells
end

---Adds a list with a value for each column, or values by column name, which may leave some empty.
---@param row mpmrt.Cell[]|table<string, mpmrt.Cell>
function Table:add(row)
  check_self(self)
  check.that(type(row) == "table", "a row", "a table", row)
  local cells = cells_of(self, row)
  for place, name in ipairs(self.names) do
    local value = cells[place]
    if value == nil and row[#self.names] ~= nil then -- likely a misspelt variable
      core.fail(("the row has no value for '%s'; name the cells to leave one empty"):format(name))
    end
    check.that(value == nil or IS_CELL[type(value)], name, "a number, string or boolean", value)
  end
  table.insert(self.cells, cells)
end

---@param index integer from 1
---@return table<string, any> row a copy, by column name
function Table:row(index)
  check_self(self)
  local cells = self.cells[index]
  check.that(cells, "the row", ("a whole number from 1 to %d"):format(#self), index)
  local row = {}
  for place, name in ipairs(self.names) do
    row[name] = cells[place]
  end
  return row
end

---@param name string
---@return any[] values a copy, with nil for an empty cell
function Table:column(name)
  check_self(self)
  local place, values = place_of(self, name), {}
  for i, cells in ipairs(self.cells) do
    values[i] = cells[place]
  end
  return values
end

---@return string[] names
function Table:columns()
  check_self(self)
  return table.move(self.names, 1, #self.names, 1, {})
end

---Writes a table's file. After resuming from a checkpoint of version 1, the table lacks its earlier
---rows, so an existing file, which may have them, is kept as .old.
---@param self mpmrt.Table
---@param path string
---@param contents string
local function write(self, path, contents)
  core.make_folders_for(path)
  if tables.is_incomplete(self) and not output.has_written(path) then
    local is_kept = files.is_regular(path) and not files.exists(path .. ".old")
    is_kept = is_kept and core.rename(path, path .. ".old") ~= nil
    local fate = is_kept and ("; the earlier file is now %s.old"):format(path) or ""
    warn("a checkpoint of version 1 holds no rows, so %s lacks any from before it%s", path, fate)
  end
  output.write(path, function() files.write(path, contents) end)
end

---Writes CSV.
---@param path string
function Table:save(path)
  check_self(self)
  check_path(path)
  write(self, path, csv.encode(table.move(self.cells, 1, #self, 2, { self.names })))
end

---Draws a PNG, an SVG or a PDF, as the path's extension says.
---@param path string
---@param settings mpmrt.PlotSettings?
function Table:plot(path, settings)
  check_self(self)
  check_path(path)
  local format = formats[path:lower():match "%.(%w+)$"]
  check.that(format, "the path of a plot", "a .png, .svg or .pdf file", path)
  if settings == nil then settings = {} end
  write(self, path, gnuplot(figure(self, settings), format))
end

---@param key any
---@return function?
function metatable.__index(_, key)
  if type(key) == "number" then core.fail "read a table with :row(i) or :column(name)" end
  return Table[key]
    or core.fail(core.unknown("table method", tostring(key), check.sorted_keys(Table)))
end

function metatable.__newindex() core.fail "add to a table with :add(row)" end

---@param self mpmrt.Table
---@return integer
function metatable.__len(self) return #self.cells end

---@param self mpmrt.Table
---@return string
function metatable.__tostring(self) return align(self.names, self.cells) end

---@param columns string[] their names
---@return mpmrt.Table
return function(columns)
  local is_list = type(columns) == "table" and #columns > 0
  is_list = is_list and #check.sorted_keys(columns) == #columns
  check.that(is_list, "the argument of table", "a list of column names", columns)
  local names, places = {}, {}
  for place = 1, #columns do
    local name = columns[place]
    check.that(type(name) == "string" and name ~= "", "a column's name", "some text", name)
    if places[name] then core.fail(("two columns are named '%s'"):format(name)) end
    names[place], places[name] = name, place
  end
  local made = setmetatable({ names = names, places = places, cells = {} }, metatable)
  if options.is_resumable then tables.register(made, names) end
  return made
end
