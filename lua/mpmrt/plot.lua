-- Draws a table's columns with gnuplot.
local check = require "mpmrt.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.csv"
local files = require "mpmrt.files"

---@alias mpmrt.PlotStyle "lines"|"points"|"both"

---@class mpmrt.PlotSettings
---@field x string? a column; the first by default
---@field y string|string[]|nil by default, each other column of numbers
---@field title string?
---@field x_label string?
---@field y_label string?
---@field log "x"|"y"|"xy"|nil the logarithmic axes
---@field style mpmrt.PlotStyle|table<string, mpmrt.PlotStyle>|nil for all series, or by column

local STYLES = { lines = "lines", points = "points pointtype %d", both = "linespoints pointtype %d" }
local LOGS = { x = true, y = true, xy = true }
local MARKERS = { 7, 5, 9, 13, 11 } -- filled: circle, square, triangle, diamond, triangle down
local COMMAND_NOT_FOUND = 127

local PREAMBLE = [[
set encoding utf8
set terminal pngcairo noenhanced size 960,600 font "sans,12"
set grid linetype 1 linecolor "#dddddd"
set key below
set format "%g"]]

---Octal escapes keep gnuplot from seeing quotes, backquotes and line ends.
---@param text string
---@return string
local function quote(text)
  local function escape(character) return ("\\0%03o"):format(character:byte()) end
  return '"' .. text:gsub("[%p%c]", escape) .. '"'
end

---@param what string
---@param value any
---@param choices table<string, any>
local function check_choice(what, value, choices)
  if value ~= nil and not choices[value] then
    core.fail(core.unknown(what, tostring(value), check.sorted_keys(choices)))
  end
end

---@param data mpmrt.Table
---@param settings mpmrt.PlotSettings
local function check_settings(data, settings)
  check.keys("plot", settings, { "x", "y", "title", "x_label", "y_label", "log", "style" })
  for _, key in ipairs { "x", "title", "x_label", "y_label" } do
    local value = settings[key]
    check.that(value == nil or type(value) == "string", key, "a string", value)
  end
  local y, style = settings.y, settings.style
  local is_y = y == nil or type(y) == "string" or type(y) == "table" and #y > 0
  check.that(is_y, "y", "a column's name or a list of them", y)
  check_choice("log axis", settings.log, LOGS)
  if type(style) ~= "table" then return check_choice("style", style, STYLES) end
  check.keys("style", style, data:columns())
  for _, choice in pairs(style) do
    check_choice("style", choice, STYLES)
  end
end

---@param values any[]
---@return boolean
local function is_numeric(values)
  for _, value in pairs(values) do
    if type(value) ~= "number" then return false end
  end
  return next(values) ~= nil
end

---@param data mpmrt.Table
---@param name string
---@return number[]
local function numbers_of(data, name)
  local values = data:column(name)
  if not is_numeric(values) then
    core.fail(("cannot plot '%s': it is not a column of numbers"):format(name))
  end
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
    if name ~= x and is_numeric(data:column(name)) then names[#names + 1] = name end
  end
  if #names == 0 then core.fail(("a plot needs a column of numbers besides '%s'"):format(x)) end
  return names
end

---A line passes over an empty cell, and breaks at a value that the axes cannot show.
---@param xs number[]
---@param ys number[]
---@param rows integer
---@param log string
---@return string block
---@return integer points
local function data_block(xs, ys, rows, log)
  local least_x, least_y = log:find "x" and 0 or -math.huge, log:find "y" and 0 or -math.huge
  local lines, points = {}, 0
  for i = 1, rows do
    local x, y = xs[i], ys[i]
    if check.is_finite(x) and check.is_finite(y) and x > least_x and y > least_y then
      lines[#lines + 1], points = csv.text(x) .. " " .. csv.text(y), points + 1
    elseif x and y then
      lines[#lines + 1] = ""
    end
  end
  return table.concat(lines, "\n") .. "\ne\n", points
end

---@param data mpmrt.Table
---@param x string
---@param names string[]
---@param settings mpmrt.PlotSettings
---@return string
local function plot_command(data, x, names, settings)
  local xs, clauses, blocks, total = numbers_of(data, x), {}, {}, 0
  for i, name in ipairs(names) do
    local block, points = data_block(xs, numbers_of(data, name), #data, settings.log or "")
    local style = settings.style
    if type(style) == "table" then style = style[name] end
    local look = STYLES[style or points == 1 and "points" or "lines"]
    look = look:format(MARKERS[(i - 1) % #MARKERS + 1])
    clauses[i] = ("'-' title %s with %s linewidth 2"):format(quote(name), look)
    blocks[i], total = block, total + points
  end
  if total == 0 then core.fail "nothing to plot: no point is finite, and above 0 on a log axis" end
  return "plot " .. table.concat(clauses, ", ") .. "\n" .. table.concat(blocks)
end

---The script goes through a file, since writing to a pipe that nothing reads raises SIGPIPE.
---@param script string
---@return string png
local function run_gnuplot(script)
  local input <close> = files.temporary()
  local picture <close> = files.temporary()
  files.write(input.path, ("set output %s\n%s"):format(quote(picture.path), script))
  local pipe = assert(io.popen("gnuplot --default-settings " .. input.path .. " 2>&1"))
  local output = pipe:read "a"
  local succeeded, _, status = pipe:close()
  if status == COMMAND_NOT_FOUND then
    core.fail "a plot needs gnuplot on the PATH: apt-get install gnuplot-nox"
  end
  if not succeeded then core.fail("gnuplot failed: " .. output:match "^%s*(.-)%s*$") end
  return assert(files.read(picture.path))
end

---@param data mpmrt.Table
---@param settings mpmrt.PlotSettings
---@return string png
return function(data, settings)
  check_settings(data, settings)
  if #data == 0 then core.fail "nothing to plot: the table has no rows" end
  local x = settings.x or data:columns()[1]
  local names = series_names(data, x, settings.y)
  return run_gnuplot(table.concat({
    PREAMBLE,
    "set title " .. quote(settings.title or ""),
    "set xlabel " .. quote(settings.x_label or x),
    "set ylabel " .. quote(settings.y_label or #names == 1 and names[1] or ""),
    #names == 1 and not settings.y_label and "unset key" or "",
    settings.log and "set logscale " .. settings.log or "",
    plot_command(data, x, names, settings),
  }, "\n"))
end
