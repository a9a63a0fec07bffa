-- Writes a figure as gnuplot's commands. gnuplot can run programs, so all that comes from the
-- figure goes through `quote` or `number`, or picks from a table here.

local LABEL_ROOM = 90 -- characters that fit side by side under the x axis
local MARGIN = 0.04 -- of an axis, which keeps the outermost error bars off the frame
local FAR_BELOW = 1e-30 -- the least value on a log axis, times this, is off that axis
local STYLES = { lines = "with lines", points = "with points", both = "with linespoints" }
local AXES = { y = "axes x1y1", y2 = "axes x1y2" }

-- Later series are dashed and hollow, so that a prediction does not hide what it agrees with.
local DASHES = { "solid", "(8,6)", "(2,4)", "(10,4,2,4)" }
local MARKERS = { 7, 4, 8, 12, 2 }
local MARKER_SIZES = { 1.1, 2, 2.2, 2.2, 1 }
-- Okabe and Ito's colours, which the colour-blind can tell apart.
local COLORS = { "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000" }

-- gnuplot blanks a disc of the pointintervalbox at the middle of each error bar, and takes 0 as 1.
local PREAMBLE = [[
set grid linetype 1 linecolor "#dddddd"
set key below Left reverse height 1
set pointintervalbox 0.001
set format "%.10g"]]

---Octal escapes keep gnuplot from seeing quotes, backquotes and line ends.
---@param text string
---@return string
local function quote(text)
  local function escape(character) return ("\\0%03o"):format(character:byte()) end
  return '"' .. string.gsub(text, "[%p%c]", escape) .. '"'
end

---@param value number
---@return string
local function number(value) return ("%.17g"):format(value) end

---@param categories string[]
---@param letter fun(text: string): string
---@return string
local function category_axis(categories, letter)
  local tics, longest = {}, 0
  for i, name in ipairs(categories) do
    local label = letter(name):gsub("%%", "%%%%") -- gnuplot reads it as a format
    tics[i], longest = ("%s %d"):format(quote(label), i), math.max(longest, #name)
  end
  local slant = (longest + 1) * #tics > LABEL_ROOM and "rotate by 40 right" or ""
  local commands = "set xrange [0.5:%d.5]\nset xtics %s (%s)"
  return commands:format(#tics, slant, table.concat(tics, ", "))
end

---@param figure mpmrt.Figure
---@param axis mpmrt.PlotAxis
---@return number least of the points and the ends of bars that the axis can show
---@return number most
local function extent(figure, axis)
  local least, most, along = math.huge, -math.huge, axis:sub(1, 1)
  for _, series in ipairs(figure.series) do
    for _, point in ipairs((axis == "x" or series.axis == axis) and series.points or {}) do
      local values = point and { point[along], table.unpack(point.bars[along] or {}) }
      for _, value in ipairs(values or {}) do
        if value > 0 or not figure.is_log[axis] then
          least, most = math.min(least, value), math.max(most, value)
        end
      end
    end
  end
  return least + 0.0, most + 0.0
end

---@param series mpmrt.Series
---@param along "x"|"y"
---@return mpmrt.PlotPoint[] points that have a bar in that direction
local function with_bars(series, along)
  local points = {}
  for _, point in ipairs(series.points) do
    if point and point.bars[along] then points[#points + 1] = point end
  end
  return points
end

---@param figure mpmrt.Figure
---@return boolean
local function has_bars(figure)
  for _, series in ipairs(figure.series) do
    if with_bars(series, "x")[1] or with_bars(series, "y")[1] then return true end
  end
  return false
end

---gnuplot labels only powers of ten, so a short axis gets 1, 2, 5, 10, ... instead.
---@param axis mpmrt.PlotAxis
---@param least number
---@param most number
---@return string
local function short_log_axis(axis, least, most)
  local tics, first = {}, 3 * math.floor(math.log(least, 10)) - 1
  local function tic(n) return ({ 1, 2, 5 })[n % 3 + 1] * 10 ^ (n // 3) end
  for n = first, first + 16 do
    if tic(n + 1) >= least and tic(n - 1) <= most then tics[#tics + 1] = ("%g"):format(tic(n)) end
  end
  local range = ("set %srange [%s:%s]"):format(axis, tics[1], tics[#tics])
  return ("%s\nset %stics (%s)"):format(range, axis, table.concat(tics, ", "))
end

---@param figure mpmrt.Figure
---@param axis mpmrt.PlotAxis
---@return string commands
local function scale(figure, axis)
  local least, most = extent(figure, axis)
  local is_padded = has_bars(figure)
  ---Without bars, gnuplot chooses the range.
  local function range(low, high)
    local is_set = is_padded and low < high
    return is_set and ("set %srange [%s:%s]"):format(axis, number(low), number(high)) or ""
  end
  if not figure.is_log[axis] then
    local margin = MARGIN * (most - least)
    return range(least - margin, most + margin)
  end
  local commands = ("set logscale %s\nset format %s '%%g'\n"):format(axis, axis)
  local factor = is_padded and most ^ MARGIN / least ^ MARGIN or 1
  local low, high = least / factor, most * factor
  return commands .. (most / least > 1000 and range(low, high) or short_log_axis(axis, low, high))
end

---@param series mpmrt.Series
---@return string
local function point_data(series)
  local lines = {}
  for i, point in ipairs(series.points) do
    lines[i] = point and number(point.x) .. " " .. number(point.y) .. "\n" or "\n"
  end
  return table.concat(lines)
end

---@param points mpmrt.PlotPoint[]
---@param along "x"|"y"
---@param floor number? on a log axis, a value below its range, for the bars that reach 0
---@return string
local function bar_data(points, along, floor)
  local lines = {}
  for i, point in ipairs(points) do
    local low, high = table.unpack(point.bars[along])
    low = low <= 0 and floor or low
    lines[i] = table.concat({ number(point.x), number(point.y), number(low), number(high) }, " ")
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param figure mpmrt.Figure
---@param letter fun(text: string): string
---@param marker_scale number
---@return string
local function plot_command(figure, letter, marker_scale)
  local clauses, blocks = {}, {}
  local function add(data, ...)
    table.insert(clauses, "'-' " .. table.concat({ ... }, " "))
    table.insert(blocks, data .. "e\n")
  end
  for i, series in ipairs(figure.series) do
    local function pick(choices) return choices[(i - 1) % #choices + 1] end
    local axes, color = AXES[series.axis], ("linecolor '%s'"):format(pick(COLORS))
    for _, along in ipairs { "x", "y" } do
      local points, axis = with_bars(series, along), along == "x" and "x" or series.axis
      if points[1] then
        local floor = figure.is_log[axis] and extent(figure, axis) * FAR_BELOW or nil
        local style = ("notitle with %serrorbars pointtype -1 linewidth 1.5"):format(along)
        add(bar_data(points, along, floor), axes, style, color)
      end
    end
    local title = quote(letter(series.name) .. (series.axis == "y2" and " (right)" or ""))
    local look = ("linewidth 2 %s dashtype %s"):format(color, pick(DASHES))
    local size = marker_scale * pick(MARKER_SIZES)
    local marker = ("pointtype %d pointsize %g"):format(pick(MARKERS), size)
    if series.style == "lines" then marker = "" end
    add(point_data(series), axes, "title", title, STYLES[series.style], look, marker)
  end
  return ("plot %s\n%s"):format(table.concat(clauses, ", "), table.concat(blocks))
end

---@param figure mpmrt.Figure
---@param letter fun(text: string): string prepares each text that is to be drawn
---@param marker_scale number
---@return string
return function(figure, letter, marker_scale)
  local lines = { PREAMBLE, "set title " .. quote(letter(figure.title)) }
  if #figure.series == 1 and figure.series[1].name == figure.labels.y then
    table.insert(lines, "unset key")
  end
  if figure.labels.y2 then table.insert(lines, "set ytics nomirror\nset y2tics nomirror") end
  for _, axis in ipairs { "x", "y", "y2" } do
    if figure.labels[axis] then
      table.insert(lines, ("set %slabel %s"):format(axis, quote(letter(figure.labels[axis]))))
      local categories = axis == "x" and figure.categories
      table.insert(lines, categories and category_axis(categories, letter) or scale(figure, axis))
    end
  end
  table.insert(lines, plot_command(figure, letter, marker_scale))
  return table.concat(lines, "\n")
end
