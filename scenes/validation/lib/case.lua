-- What the validation cases share: their checks, and their section of the page.
local mpm = require "mpmrt"

---@class Case
---@field is_high boolean whether to run the cases that need a GPU
---@field solver mpmrt.Solver
---@field private about { name: string, title: string, reference: string }
---@field private page boolean
---@field private checks mpmrt.Table
local Case = {}
Case.__index = Case

---@param about { name: string, title: string, reference: string }
---@return Case
function Case.new(about)
  local p = mpm.params { quality = "auto", page = false, solver = "mpm" }
  if p.solver ~= "mpm" then
    about.name, about.title = about.name .. "-" .. p.solver, about.title .. ", by " .. p.solver
  end
  return setmetatable({
    solver = p.solver,
    about = about,
    page = p.page,
    is_high = mpm.quality(p.quality, { low = false, high = true }),
    checks = mpm.table { "check", "measured", "reference", "error", "tolerance", "result" },
  }, Case)
end

---@private
---@param row string[] the check, measured, reference, error and tolerance
---@param holds boolean
function Case:add(row, holds)
  row[#row + 1] = holds and "ok" or "FAILED"
  self.checks:add(row)
end

---@param name string
---@param measured number
---@param reference number
---@param above number the share of the reference by which it may be greater
---@param below number? by which it may be less; as much by default
function Case:relative(name, measured, reference, above, below)
  local error = measured / reference - 1
  self:add({
    name,
    ("%.5g"):format(measured),
    ("%.5g"):format(reference),
    ("%+.2f%%"):format(100 * error),
    (below and ("-%g%% to +"):format(100 * below) or "") .. ("%g%%"):format(100 * above),
  }, error <= above and error >= -(below or above))
end

---@param name string with the unit
---@param measured number
---@param reference number
---@param tolerance number
function Case:absolute(name, measured, reference, tolerance)
  self:add({
    name,
    ("%.5g"):format(measured),
    ("%.5g"):format(reference),
    ("%+.3g"):format(measured - reference),
    ("%g"):format(tolerance),
  }, math.abs(measured - reference) <= tolerance)
end

---@param settings mpmrt.SimulationSettings
---@return mpmrt.Simulation sim with the solver that the case is run for
function Case:simulation(settings)
  settings.solver = self.solver
  return mpm.simulation(settings)
end

---@return integer[] dimensions 3D only on a GPU
function Case:dimensions() return self.is_high and { 2, 3 } or { 2 } end

---@param tag string
---@param text string
---@return string
local function element(tag, text)
  local plain = text:gsub("[&<]", { ["&"] = "&amp;", ["<"] = "&lt;" })
  return ("<%s>%s</%s>"):format(tag, plain, tag)
end

---@private
---@param has_failed boolean
function Case:write_section(has_failed)
  local about, columns = self.about, self.checks:columns()
  local file <close> = assert(io.open(mpm.output(about.name .. ".part"), "w"))
  file:write(('<section class="%s">'):format(has_failed and "failed" or "ok"))
  file:write(element("h2", about.title), element("p", about.reference), "\n<table><tr>")
  for _, column in ipairs(columns) do
    file:write(element("th", column))
  end
  for i = 1, #self.checks do
    local row = self.checks:row(i)
    file:write(('\n<tr class="%s">'):format(row.result:lower()))
    for _, column in ipairs(columns) do
      file:write(element("td", row[column]))
    end
  end
  file:write(('\n</table><img src="%s.png" alt="plot"></section>\n'):format(about.name))
end

---Prints the checks, and raises an error if one is out.
---@param curves mpmrt.Table
---@param plot mpmrt.PlotSettings
function Case:finish(curves, plot)
  local has_failed = table.concat(self.checks:column "result"):find "FAILED" ~= nil
  print(self.checks)
  if self.page then
    curves:plot(mpm.output(self.about.name .. ".png"), plot)
    self:write_section(has_failed)
  end
  if has_failed then error(self.about.name .. " is outside its tolerance", 0) end
end

return Case
