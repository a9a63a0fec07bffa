-- Decides what a table's plot shows: which columns, on which axes, and in which style.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local series = require "mpmrt.results.series"

---@alias mpmrt.PlotStyle "lines"|"points"|"both"
---@alias mpmrt.PlotAxis "x"|"y"|"y2"

---@class mpmrt.PlotSettings
---@field x string? a column of numbers or of text; the first by default
---@field y string|string[]|nil by default, each column of numbers that has no other use
---@field y2 string|string[]|nil the columns for a second axis, on the right
---@field x_error mpmrt.PlotError|table<string, mpmrt.PlotError>|nil for all series, or by column
---@field y_error mpmrt.PlotError|table<string, mpmrt.PlotError>|nil by column, if there are several
---@field y2_error mpmrt.PlotError|table<string, mpmrt.PlotError>|nil
---@field title string?
---@field x_label string?
---@field y_label string?
---@field y2_label string?
---@field log mpmrt.PlotAxis|"xy"|mpmrt.PlotAxis[]|nil the logarithmic axes
---@field style mpmrt.PlotStyle|table<string, mpmrt.PlotStyle>|nil for all series, or by column

---@class mpmrt.Series
---@field name string
---@field axis "y"|"y2"
---@field style mpmrt.PlotStyle
---@field points (mpmrt.PlotPoint|false)[] false breaks the line

---@class mpmrt.Figure
---@field title string
---@field labels table<mpmrt.PlotAxis, string> of the axes that are in use
---@field is_log table<mpmrt.PlotAxis, boolean>
---@field categories string[]? the names of x = 1, 2, ...
---@field series mpmrt.Series[]

local TEXTS = { "x", "title", "x_label", "y_label", "y2_label" }
local KEYS = { "y", "y2", "x_error", "y_error", "y2_error", "log", "style", table.unpack(TEXTS) }
local STYLES = { lines = true, points = true, both = true }
local LOGS = { x = { "x" }, y = { "y" }, y2 = { "y2" }, xy = { "x", "y" } }
local AN_ERROR = "a column's name, or a list of the two columns with the lower and upper ends"

---@param what string
---@param value any
---@param choices table<string, any>
local function check_choice(what, value, choices)
  if not choices[value] then
    core.fail(core.unknown(what, tostring(value), check.sorted_keys(choices)))
  end
end

---@param value any
---@return any[] list the value itself, if it is a table
local function listed(value) return type(value) == "table" and value or { value } end

---@param value any
---@return boolean is_names whether it is a string, or a list of one or more
local function is_names(value)
  local count = 0
  for _, name in pairs(listed(value)) do
    if type(name) ~= "string" then return false end
    count = count + 1
  end
  return count > 0 and count == #listed(value)
end

---@param value any
---@return boolean
local function is_error(value) return type(value) == "string" or is_names(value) and #value == 2 end

---@param settings mpmrt.PlotSettings
local function check_settings(settings)
  check.keys("plot", settings, KEYS)
  for _, key in ipairs(TEXTS) do
    local value = settings[key]
    check.that(value == nil or type(value) == "string", key, "a string", value)
  end
  for _, key in ipairs { "y", "y2" } do
    local value = settings[key]
    check.that(value == nil or is_names(value), key, "a column's name or a list of them", value)
  end
  for _, choice in pairs(listed(settings.style)) do
    check_choice("style", choice, STYLES)
  end
end

---@param log any
---@return table<mpmrt.PlotAxis, boolean>
local function log_axes(log)
  local is_log = { x = false, y = false, y2 = false }
  for _, choice in pairs(listed(log)) do
    check_choice("log axis", choice, LOGS)
    for _, axis in ipairs(LOGS[choice]) do
      is_log[axis] = true
    end
  end
  return is_log
end

---@param data mpmrt.Table
---@param x string
---@param settings mpmrt.PlotSettings
---@return string[] names of the columns of numbers that the settings put to no other use
local function other_columns(data, x, settings)
  local is_used, names = { [x] = true }, {}
  for _, key in ipairs { "y2", "x_error", "y_error", "y2_error" } do
    for _, entry in pairs(listed(settings[key])) do
      for _, name in pairs(listed(entry)) do
        is_used[name] = true
      end
    end
  end
  for _, name in ipairs(data:columns()) do
    if not is_used[name] and series.has_numbers(data, name) then names[#names + 1] = name end
  end
  if #names == 0 then
    local used = table.concat(check.sorted_keys(is_used), "', '")
    core.fail(("a plot needs a column of numbers besides '%s'"):format(used))
  end
  return names
end

---@param settings mpmrt.PlotSettings
---@param is_log table<mpmrt.PlotAxis, boolean>
---@param left string[]
---@return table<mpmrt.PlotAxis, string[]> names of the series that are drawn against each axis
local function names_by_axis(settings, is_log, left)
  local right, all = listed(settings.y2), table.move(left, 1, #left, 1, {})
  if #right == 0 and (settings.y2_label or settings.y2_error ~= nil or is_log.y2) then
    core.fail "the plot has settings for a second axis, but no y2 to name its columns"
  end
  for _, name in ipairs(right) do
    for _, other in ipairs(left) do
      if name == other then core.fail(("'%s' is in both y and y2"):format(name)) end
    end
    table.insert(all, name)
  end
  if type(settings.style) == "table" then check.keys("style", settings.style, all) end
  return { x = all, y = left, y2 = right }
end

---@param data mpmrt.Table
---@param key string
---@param given any
---@param names string[] of the axis's series
---@return table<string, mpmrt.PlotError> by the name of the series
local function errors_of(data, key, given, names)
  if given == nil then return {} end
  if not is_error(given) then
    check.that(type(given) == "table" and given[1] == nil, key, AN_ERROR, given)
    check.keys(key, given, names)
    for name, entry in pairs(given) do
      check.that(is_error(entry), ("the %s of '%s'"):format(key, name), AN_ERROR, entry)
    end
    return given
  end
  for _, column in ipairs(listed(given)) do
    data:column(column) -- a misspelling is the likelier fault than the one below
  end
  local wanted = "a table by column, such as { %s = ... }, since its axis has several"
  check.that(#names == 1 or key == "x_error", key, wanted:format(names[1]), given)
  local errors = {}
  for _, name in ipairs(names) do
    errors[name] = given
  end
  return errors
end

---@param figure mpmrt.Figure
---@param data mpmrt.Table
---@param settings mpmrt.PlotSettings
---@param x mpmrt.Coordinate
---@param names table<mpmrt.PlotAxis, string[]>
---@param axis "y"|"y2"
local function add_axis(figure, data, settings, x, names, axis)
  local x_errors = errors_of(data, "x_error", settings.x_error, names.x)
  local errors = errors_of(data, axis .. "_error", settings[axis .. "_error"], names[axis])
  local style, total = settings.style, 0
  figure.labels[axis] = settings[axis .. "_label"] or #names[axis] == 1 and names[axis][1] or ""
  for _, name in ipairs(names[axis]) do
    local y = { name = name, values = series.numbers_of(data, name), is_log = figure.is_log[axis] }
    x.error, y.error = x_errors[name], errors[name]
    local points, shown = series.points_of(data, x, y)
    local default = (figure.categories or shown == 1 or x.error or y.error) and "points" or "lines"
    local chosen = type(style) == "table" and style[name] or type(style) == "string" and style
    local one = { name = name, axis = axis, points = points, style = chosen or default }
    figure.series[#figure.series + 1], total = one, total + shown
  end
  if total == 0 then
    local where = axis == "y2" and " on y2" or ""
    core.fail(("nothing to plot%s: no row has a point that the axes can show"):format(where))
  end
end

---@param data mpmrt.Table
---@param settings mpmrt.PlotSettings
---@return mpmrt.Figure
return function(data, settings)
  check_settings(settings)
  if #data == 0 then core.fail "nothing to plot: the table has no rows" end
  local name, is_log = settings.x or data:columns()[1], log_axes(settings.log)
  local positions, categories = series.positions_of(data, name)
  if categories and (is_log.x or settings.x_error) then
    local wish = is_log.x and "be logarithmic" or "have error bars"
    core.fail(("the x axis cannot %s, since '%s' holds text"):format(wish, name))
  end
  local x = { name = name, values = positions, is_log = is_log.x }
  local left = listed(settings.y or other_columns(data, name, settings))
  local names = names_by_axis(settings, is_log, left)
  local figure = { title = settings.title or "", is_log = is_log, categories = categories }
  figure.labels, figure.series = { x = settings.x_label or name }, {}
  add_axis(figure, data, settings, x, names, "y")
  if settings.y2 then add_axis(figure, data, settings, x, names, "y2") end
  return figure
end
