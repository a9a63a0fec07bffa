-- Turns a figure into a PNG, with gnuplot.
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local files = require "mpmrt.base.files"

---@class mpmrt.Series
---@field name string
---@field style mpmrt.PlotStyle
---@field points (number[]|false)[] x and y each; false breaks the line

---@class mpmrt.Figure
---@field title string
---@field x_label string
---@field y_label string
---@field log string the letters of the logarithmic axes
---@field categories string[]? the names of x = 1, 2, ...
---@field series mpmrt.Series[]

local COMMAND_NOT_FOUND = 127
local LABEL_ROOM = 90 -- characters that fit side by side under the x axis
local STYLES = { lines = "with lines", points = "with points", both = "with linespoints" }

-- Later series are dashed and hollow, so that a prediction does not hide what it agrees with.
local DASHES = { "solid", "(8,6)", "(2,4)", "(10,4,2,4)" }
local MARKERS = { "7 pointsize 1.1", "4 pointsize 2", "8 pointsize 2.2", "12 pointsize 2.2", "2" }
-- Okabe and Ito's colours, which the colour-blind can tell apart.
local COLORS = { "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000" }

local PREAMBLE = [[
set encoding utf8
set terminal pngcairo noenhanced size 960,600 font "sans,12"
set grid linetype 1 linecolor "#dddddd"
set key below Left reverse height 1
set format "%.10g"]]

---Octal escapes keep gnuplot from seeing quotes, backquotes and line ends.
---@param text string
---@return string
local function quote(text)
  local function escape(character) return ("\\0%03o"):format(character:byte()) end
  return '"' .. text:gsub("[%p%c]", escape) .. '"'
end

---@param categories string[]
---@return string
local function category_axis(categories)
  local tics, longest = {}, 0
  for i, name in ipairs(categories) do
    local label = name:gsub("%%", "%%%%") -- gnuplot reads it as a format
    tics[i], longest = ("%s %d"):format(quote(label), i), math.max(longest, #name)
  end
  local slant = (longest + 1) * #tics > LABEL_ROOM and "rotate by 40 right" or ""
  local commands = "set xrange [0.5:%d.5]\nset xtics %s (%s)"
  return commands:format(#tics, slant, table.concat(tics, ", "))
end

---@param all mpmrt.Series[]
---@param axis integer
---@return number least
---@return number most
local function extent(all, axis)
  local least, most = math.huge, -math.huge
  for _, series in ipairs(all) do
    for _, point in ipairs(series.points) do
      if point then
        least, most = math.min(least, point[axis]), math.max(most, point[axis])
      end
    end
  end
  return least, most
end

---gnuplot labels only powers of ten, so a short axis gets 1, 2, 5, 10, ... instead.
---@param axis string
---@param least number
---@param most number
---@return string
local function log_axis(axis, least, most)
  local commands = ("set logscale %s\nset format %s '%%g'"):format(axis, axis)
  if most / least > 1000 then return commands end
  local function tic(n) return ({ 1, 2, 5 })[n % 3 + 1] * 10 ^ (n // 3) end
  local tics, first = {}, 3 * math.floor(math.log(least, 10)) - 1
  for n = first, first + 16 do
    if tic(n + 1) >= least and tic(n - 1) <= most then tics[#tics + 1] = ("%g"):format(tic(n)) end
  end
  local range = ("set %srange [%s:%s]"):format(axis, tics[1], tics[#tics])
  return ("%s\n%s\nset %stics (%s)"):format(commands, range, axis, table.concat(tics, ", "))
end

---@param series mpmrt.Series
---@param index integer
---@return string
local function clause(series, index)
  local function pick(choices) return choices[(index - 1) % #choices + 1] end
  local look = ("linewidth 2 linecolor '%s' dashtype %s"):format(pick(COLORS), pick(DASHES))
  local marker = series.style == "lines" and "" or "pointtype " .. pick(MARKERS)
  return table.concat({ "'-' title", quote(series.name), STYLES[series.style], look, marker }, " ")
end

---@param all mpmrt.Series[]
---@return string
local function plot_command(all)
  local clauses, lines = {}, {}
  for i, series in ipairs(all) do
    clauses[i] = clause(series, i)
    for _, point in ipairs(series.points) do
      lines[#lines + 1] = point and csv.text(point[1]) .. " " .. csv.text(point[2]) or ""
    end
    lines[#lines + 1] = "e"
  end
  return ("plot %s\n%s\n"):format(table.concat(clauses, ", "), table.concat(lines, "\n"))
end

---The script goes through a file, since writing to a pipe that nothing reads raises SIGPIPE.
---@param script string
---@return string png
local function run(script)
  if core.is_confined() then core.fail "the sandbox cannot plot, since that starts gnuplot" end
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

---@param figure mpmrt.Figure
---@return string png
return function(figure)
  local needs_key = #figure.series > 1 or figure.series[1].name ~= figure.y_label
  return run(table.concat({
    PREAMBLE,
    "set title " .. quote(figure.title),
    "set xlabel " .. quote(figure.x_label),
    "set ylabel " .. quote(figure.y_label),
    needs_key and "" or "unset key",
    figure.log:find "x" and log_axis("x", extent(figure.series, 1)) or "",
    figure.log:find "y" and log_axis("y", extent(figure.series, 2)) or "",
    figure.categories and category_axis(figure.categories) or "",
    plot_command(figure.series),
  }, "\n"))
end
