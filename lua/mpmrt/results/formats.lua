-- The file formats of a plot, by extension: how gnuplot draws each, and what its output needs.
local lettering = require "mpmrt.results.lettering"

---@class mpmrt.PlotFormat
---@field terminal string gnuplot's
---@field marker_scale number which gives markers the same size beside the text in each format
---@field letter fun(text: string): string prepares printable text for gnuplot
---@field finish (fun(bytes: string): string)? corrects gnuplot's output

-- gnuplot passes "&#x" into an SVG as markup, and reads "\U+" as a code. These characters travel as
-- control characters instead, which printable text lacks, and which are as wide to gnuplot.
local STAND_INS = { ["&"] = "\1", ["<"] = "\2", [">"] = "\3", ["\\"] = "\4" }
local IN_XML = { ["\1"] = "&amp;", ["\2"] = "&lt;", ["\3"] = "&gt;", ["\4"] = "\\" }

---@param svg string
---@return string
local function finish_svg(svg)
  svg = svg:gsub("<title>Gnuplot</title>\n", "", 1) -- a browser would show it as the plot's name
  return (svg:gsub("<text>", '<text xml:space="preserve">'):gsub("[\1-\4]", IN_XML))
end

---Spaces take the date's place, since a PDF lists where in the file each of its objects starts.
---@param pdf string
---@return string
local function blank_date(pdf)
  return (pdf:gsub("/CreationDate %(D:[%d'Z+-]*%)", function(date) return (" "):rep(#date) end))
end

---@type table<string, mpmrt.PlotFormat>
return {
  png = {
    terminal = 'pngcairo size 960,600 font "sans,12" dashlength 2',
    marker_scale = 1,
    letter = lettering.in_fonts,
  },
  svg = {
    terminal = 'svg size 960,600 font "sans-serif,16" background "white"',
    marker_scale = 0.55,
    letter = function(text) return (text:gsub("[&<>\\]", STAND_INS)) end,
    finish = finish_svg,
  },
  pdf = {
    terminal = 'pdfcairo size 16cm,10cm font "sans,11" linewidth 0.6 dashlength 2',
    marker_scale = 0.45,
    letter = lettering.in_fonts,
    finish = blank_date,
  },
}
