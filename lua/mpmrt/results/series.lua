-- Reads a table's columns as the points of a plot, with their error bars.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"

local series = {}

---@alias mpmrt.PlotError string|string[] a column of distances to either side, or the two columns
---of the lower and the upper ends

---@class mpmrt.PlotPoint
---@field x number
---@field y number
---@field bars { x: number[]?, y: number[]? } the lower and the upper end along each axis

---@class mpmrt.Coordinate where a series takes its x or its y from
---@field name string the column
---@field values number[] by row
---@field is_log boolean
---@field error mpmrt.PlotError?

---@param values any[]
---@param kind string
---@return integer? row the first whose cell is of that type
local function first_of(values, kind)
  local first
  for row, value in pairs(values) do
    if type(value) == kind then first = math.min(first or row, row) end
  end
  return first
end

---@param data mpmrt.Table
---@param name string
---@return boolean
function series.has_numbers(data, name) return first_of(data:column(name), "number") ~= nil end

---@param data mpmrt.Table
---@param name string
---@return number[]
function series.numbers_of(data, name)
  local values = data:column(name)
  local row = first_of(values, "string") or first_of(values, "boolean")
  if row then check.that(false, ("row %d of '%s'"):format(row, name), "a number", values[row]) end
  return values
end

---A column with text in it is spaced evenly, in the order of first appearance.
---@param data mpmrt.Table
---@param name string
---@return number[] positions
---@return string[]? categories
function series.positions_of(data, name)
  local values = data:column(name)
  if not (first_of(values, "string") or first_of(values, "boolean")) then return values end
  local positions, categories, places = {}, {}, {}
  for row = 1, #data do
    local text = values[row] ~= nil and csv.text(values[row])
    if text and not places[text] then
      table.insert(categories, text)
      places[text] = #categories
    end
    positions[row] = places[text]
  end
  return positions, categories
end

---Warns at the script's line.
---@param format string which takes how many rows of how many, the column, and the first row
---@param rows integer[]
---@param total integer
---@param name string
local function warn_of(format, rows, total, name)
  if #rows == 0 then return end
  local _, located = pcall(core.fail, "warning: " .. format:format(#rows, total, name, rows[1]))
  io.stderr:write(located .. "\n")
end

---@param data mpmrt.Table
---@param coordinate mpmrt.Coordinate
---@return fun(row: integer): number?, number? ends of a row's bar; none if its cells are empty
local function ends_of(data, coordinate)
  local values, columns = coordinate.values, coordinate.error
  if type(columns) == "string" then
    local sizes = series.numbers_of(data, columns)
    return function(row)
      local size, cell = sizes[row], ("the error in row %d of '%s'"):format(row, columns)
      if not size then return end
      check.that(size >= 0 or size ~= size, cell, "at least 0", size)
      return values[row] - (size + 0.0), values[row] + (size + 0.0)
    end
  end
  ---@cast columns string[]
  local lows, highs = series.numbers_of(data, columns[1]), series.numbers_of(data, columns[2])
  return function(row)
    local value = values[row]
    if not (lows[row] or highs[row]) then return end
    local low, high = lows[row] or value, highs[row] or value
    if low > value or high < value then
      local message = "'%s' and '%s' must be the lower and upper ends of the error bars of '%s', "
        .. "but in row %d, %s is not between %s and %s"
      core.fail(message:format(columns[1], columns[2], coordinate.name, row, value, low, high))
    end
    return low, high
  end
end

---@param data mpmrt.Table
---@param coordinate mpmrt.Coordinate
---@param letter "x"|"y"
---@param by_row table<integer, mpmrt.PlotPoint>
local function add_bars(data, coordinate, letter, by_row)
  local ends, total, lost, cut = ends_of(data, coordinate), 0, {}, {}
  for row = 1, #data do
    local low, high
    if by_row[row] then
      low, high = ends(row)
    end
    if low then total = total + 1 end
    if check.is_finite(low) and check.is_finite(high) then
      by_row[row].bars[letter] = { low, high }
      if coordinate.is_log and low <= 0 then table.insert(cut, row) end
    elseif low then
      table.insert(lost, row)
    end
  end
  local some, name = "%d of the %d error bars of '%s', first in row %d: ", coordinate.name
  warn_of("the plot leaves out " .. some .. "their ends must be finite", lost, total, name)
  warn_of("the plot cuts off " .. some .. "a log axis has no 0", cut, total, name)
end

---@param coordinate mpmrt.Coordinate
---@param row integer
---@return boolean
local function can_show(coordinate, row)
  local value = coordinate.values[row]
  return check.is_finite(value) and (value > 0 or not coordinate.is_log)
end

---A line passes over an empty cell, and breaks at a value that the axes cannot show.
---@param data mpmrt.Table
---@param x mpmrt.Coordinate
---@param y mpmrt.Coordinate
---@return (mpmrt.PlotPoint|false)[] points
---@return integer shown how many are not false
function series.points_of(data, x, y)
  local points, by_row, lost = {}, {}, {}
  for row = 1, #data do
    if can_show(x, row) and can_show(y, row) then
      by_row[row] = { x = x.values[row], y = y.values[row], bars = {} }
    elseif y.values[row] then
      table.insert(lost, row)
    end
    if y.values[row] then table.insert(points, by_row[row] or false) end
  end
  local message = "the plot leaves out %d of the %d values of '%s', first in row %d: "
    .. "x and y must be finite, and above 0 on a log axis"
  warn_of(message, lost, #points, y.name)
  if x.error then add_bars(data, x, "x", by_row) end
  if y.error then add_bars(data, y, "y", by_row) end
  return points, #points - #lost
end

return series
