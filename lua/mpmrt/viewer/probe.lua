-- The inspector: the pane and the trail of the particle that was clicked.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local options = require "mpmrt.base.options"

local ui = core.ui

local TRAIL = 200 -- points

---@class mpmrt.Probe
---@field sim mpmrt.Simulation
---@field id integer
---@field trace mpmrt.Table
---@field readings table<string, mpmrt.Reading>?
---@field read { due: number, steps: integer? }
local Probe = {}
Probe.__index = Probe

---@param sim mpmrt.Simulation
---@param id integer
---@return mpmrt.Probe
function Probe.new(sim, id)
  return setmetatable({ sim = sim, id = id, trace = sim:trace(id), read = { due = 0 } }, Probe)
end

---@return string path
function Probe:save()
  local path = ("%s/trace_%d.csv"):format(options.out, self.id)
  self.trace:save(path)
  return path
end

---@param name string
---@param reading mpmrt.Reading
---@return string
local function describe(name, reading)
  local numbers = type(reading.value) == "table" and reading.value or { reading.value }
  local side, text = #numbers > 3 and math.sqrt(#numbers) or 3, name
  for k, number in
    ipairs(numbers --[[@as number[] ]])
  do
    local gap = #numbers > 3 and k % side == 1 and "\n    " or "  "
    text = text .. gap .. (math.type(number) == "integer" and "%d" or "%.4g"):format(number)
  end
  return text .. " " .. reading.unit
end

---@param readings table<string, mpmrt.Reading>
local function show_readings(readings)
  local groups = {}
  for _, name in ipairs(check.sorted_keys(readings)) do
    local reading = readings[name]
    local title = reading.stage == "add" and "as added"
      or ("%s, t = %.6g s"):format(reading.stage, reading.time)
    groups[title] = groups[title] or {}
    table.insert(groups[title], describe(name, reading))
  end
  for i, title in ipairs(check.sorted_keys(groups)) do
    if ui.section(("%s###readings%d"):format(title, i), true) then
      ui.text(table.concat(groups[title], "\n"))
    end
  end
end

---@param window mpmrt.Window
---@param line number
function Probe:show_trail(window, line)
  local x, y
  for i = math.max(#self.trace - TRAIL, 1), #self.trace do
    local row = self.trace:row(i)
    local to_x, to_y = window:project { row.position_x, row.position_y, row.position_z }
    if x then ui.line(x, y, to_x, to_y) end
    x, y = to_x, to_y
  end
  if self.readings then
    x, y = window:project(self.readings.position.value)
  end
  ui.ring(x, y, line / 2)
end

---@param viewer mpmrt.Viewer
function Probe:show(viewer)
  local started, sim = core.now(), self.sim
  if self.read.steps ~= sim.steps and (started > self.read.due or viewer.window.paused) then
    self.readings = sim:inspect(self.id)
    self.read = { due = started + math.min(5 * (core.now() - started), 2), steps = sim.steps }
  end
  self:show_trail(viewer.window, viewer.line)
  ui.pane("inspector", 1, 0, 21, 0.75)
  ui.text(("particle %d%s"):format(self.id, self.readings and "" or " has been removed"))
  if ui.button(("Save trace (%d rows)###save"):format(#self.trace)) then viewer:press "t" end
  ui.hint "T"
  ui.same_line()
  if ui.button "Close" then viewer.probe = nil end
  show_readings(self.readings or {})
end

return Probe
