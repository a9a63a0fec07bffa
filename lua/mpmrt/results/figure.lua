-- Decides what a table's plot shows: which columns, which points, and in which style.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"

---@alias mpmrt.PlotStyle "lines"|"points"|"both"

---@class mpmrt.PlotSettings
---@field x string? a column of numbers or of text; the first by default
---@field y string|string[]|nil by default, each other column of numbers
---@field title string?
---@field x_label string?
---@field y_label string?
---@field log "x"|"y"|"xy"|nil the logarithmic axes
---@field style mpmrt.PlotStyle|table<string, mpmrt.PlotStyle>|nil for all series, or by column

local STYLES = { lines = true, points = true, both = true }
local LOGS = { x = true, y = true, xy = true }

---@param what string
---@param value any
---@param choices table<string, boolean>
local function check_choice(what, value, choices)
  if value ~= nil and not choices[value] then
    core.fail(core.unknown(what, tostring(value), check.sorted_keys(choices)))
  end
end

---@param settings mpmrt.PlotSettings
local function check_settings(settings)
  check.keys("plot", settings, { "x", "y", "title", "x_label", "y_label", "log", "style" })
  for _, key in ipairs { "x", "title", "x_label", "y_label" } do
    local value = settings[key]
    check.that(value == nil or type(value) == "string", key, "a string", value)
  end
  local y, style = settings.y, settings.style
  local is_y = y == nil or type(y) == "string" or type(y) == "table" and #y > 0
  check.that(is_y, "y", "a column's name or a list of them", y)
  check_choice("log axis", settings.log, LOGS)
  for _, choice in pairs(type(style) == "table" and style or { style }) do
    check_choice("style", choice, STYLES)
  end
end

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
---@return number[]
local function numbers_of(data, name)
  local values = data:column(name)
  local row = first_of(values, "string") or first_of(values, "boolean")
  if row then check.that(false, ("row %d of '%s'"):format(row, name), "a number", values[row]) end
  return values
end

---@param data mpmrt.Table
---@param x string
---@param y string|string[]|nil
---@return string[]
local function series_names(data, x, y)
  if y then return type(y) == "table" and y or { y } end
  local names = {}
  for _, name in ipairs(data:columns()) do
    if name ~= x and first_of(data:column(name), "number") then names[#names + 1] = name end
  end
  if #names == 0 then core.fail(("a plot needs a column of numbers besides '%s'"):format(x)) end
  return names
end

---A column with text in it is spaced evenly, in the order of first appearance.
---@param data mpmrt.Table
---@param x string
---@return number[] positions
---@return string[]? categories
local function x_axis(data, x)
  local values = data:column(x)
  if not (first_of(values, "string") or first_of(values, "boolean")) then return values end
  local positions, categories, places = {}, {}, {}
  for row = 1, #data do
    local name = values[row] ~= nil and csv.text(values[row])
    if name and not places[name] then
      table.insert(categories, name)
      places[name] = #categories
    end
    positions[row] = places[name]
  end
  return positions, categories
end

---A line passes over an empty cell, and breaks at a value that the axes cannot show.
---@param xs number[]
---@param ys number[]
---@param rows integer
---@param log string
---@return (number[]|false)[] points
---@return integer[] lost the rows that have a value but no point
local function points_of(xs, ys, rows, log)
  local least_x, least_y = log:find "x" and 0 or -math.huge, log:find "y" and 0 or -math.huge
  local points, lost = {}, {}
  for row = 1, rows do
    local x, y = xs[row], ys[row]
    local fits = check.is_finite(x) and check.is_finite(y) and x > least_x and y > least_y
    if y then points[#points + 1] = fits and { x, y } end
    if y and not fits then lost[#lost + 1] = row end
  end
  return points, lost
end

---@param name string
---@param total integer
---@param lost integer[]
local function warn_of_lost(name, total, lost)
  local message = "warning: the plot leaves out %d of the %d values of '%s', first in row %d: "
    .. "x and y must be finite, and above 0 on a log axis"
  local _, located = pcall(core.fail, message:format(#lost, total, name, lost[1]))
  io.stderr:write(located, "\n")
end

---@param figure mpmrt.Figure
---@param data mpmrt.Table
---@param xs number[]
---@param names string[]
---@param style mpmrt.PlotStyle|table<string, mpmrt.PlotStyle>|nil
local function add_series(figure, data, xs, names, style)
  if type(style) == "table" then check.keys("style", style, names) end
  local shown = 0
  for i, name in ipairs(names) do
    local points, lost = points_of(xs, numbers_of(data, name), #data, figure.log)
    if #lost > 0 then warn_of_lost(name, #points, lost) end
    local default = (figure.categories or #points - #lost == 1) and "points" or "lines"
    local chosen = type(style) == "table" and style[name] or type(style) == "string" and style
    figure.series[i] = { name = name, points = points, style = chosen or default }
    shown = shown + #points - #lost
  end
  if shown == 0 then core.fail "nothing to plot: no row has a point that the axes can show" end
end

---@param data mpmrt.Table
---@param settings mpmrt.PlotSettings
---@return mpmrt.Figure
return function(data, settings)
  check_settings(settings)
  if #data == 0 then core.fail "nothing to plot: the table has no rows" end
  local x, log = settings.x or data:columns()[1], settings.log or ""
  local xs, categories = x_axis(data, x)
  if categories and log:find "x" then
    core.fail(("the x axis cannot be logarithmic, since '%s' holds text"):format(x))
  end
  local names = series_names(data, x, settings.y)
  local figure = {
    title = settings.title or "",
    x_label = settings.x_label or x,
    y_label = settings.y_label or #names == 1 and names[1] or "",
    log = log,
    categories = categories,
    series = {},
  }
  add_series(figure, data, xs, names, settings.style)
  return figure
end
