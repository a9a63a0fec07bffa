-- A run in a window. Each update handles input, shows the panes, draws, and takes some substeps.
local Gauges = require "mpmrt.viewer.gauges"
local Probe = require "mpmrt.viewer.probe"
local Tools = require "mpmrt.viewer.tools"
local controls = require "mpmrt.viewer.controls"
local core = require "mpmrt.core"
local explain = require "mpmrt.cli.explain"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local panel = require "mpmrt.viewer.panel"
local params = require "mpmrt.script.params"
local parts = require "mpmrt.simulation.parts"
local plain = require "mpmrt.base.plain"
local reload = require "mpmrt.script.reload"
local watch = require "mpmrt.script.watch"

local ui = core.ui

-- In seconds: the least time for the substeps of one update, and the time between checks for edits.
local SLICE, WATCH_INTERVAL = 1 / 40, 0.25
local CLICK_SLACK = 3 -- pixels

---@class mpmrt.MouseEvent
---@field kind "press"|"drag"|"release"
---@field button "left"|"right"|"middle"
---@field x number
---@field y number
---@field position mpmrt.Vector on what was hit, or in the plane through the middle of the view
---@field particle integer?
---@field collider mpmrt.Collider?

---@class mpmrt.Viewer
---@field run mpmrt.Run
---@field sim mpmrt.Simulation
---@field window mpmrt.Window
---@field tools mpmrt.Tools
---@field gauges mpmrt.Gauges
---@field probe mpmrt.Probe?
---@field models table<string, mpmrt.Model>
---@field line number the height of text, in pixels
---@field has_panel boolean
---@field stays boolean? whether the window stays open when the run has ended
---@field problem string?
---@field notice string?
---@field has_failed boolean? whether an error has stopped the scene
---@field has_changed boolean whether the picture must be drawn again
---@field steps_to integer? the frame to advance to, while paused
---@field owes_substep boolean?
---@field press_event mpmrt.MouseEvent? while a button is down
---@field is_dragging boolean?
---@field watched_at number
---@field draw_seconds number how long the last picture took
---@field view_text string the script's view, serialized, to detect a change on reload
local Viewer = {}
Viewer.__index = Viewer

---@type mpmrt.Viewer? the viewer whose window passes to a restarted script
local predecessor

---@param old mpmrt.Viewer
function Viewer:take_over(old)
  local window = old.window
  local view = { simulation = self.sim } ---@type table<string, any>
  local is_same = old.view_text == self.view_text
  for key, value in
    pairs(
      is_same and { color = window.color, target = window.target } or self.run.settings.view or {}
    )
  do
    view[key] = key ~= "width" and key ~= "height" and value or nil
  end
  if not pcall(window.assign, window, view) then window:assign { simulation = self.sim } end
  self.window, self.has_panel, self.stays = window, old.has_panel, old.stays
  self.tools.name, self.tools.reach = old.tools.name, old.tools.reach
end

---@param run mpmrt.Run
---@return mpmrt.Viewer
function Viewer.open(run)
  local view = run.settings.view or {}
  local self = setmetatable({
    run = run,
    sim = run.sim,
    gauges = Gauges.new(run.sim),
    models = {},
    has_panel = (view.width or math.huge) >= 640,
    has_changed = true,
    watched_at = core.now(),
    draw_seconds = 0,
    view_text = plain.encode(view, "view"),
  }, Viewer)
  self.tools = Tools.new(self)
  if predecessor then
    self:take_over(predecessor)
  else
    self.window = core.window(run.sim, view)
    reload.watch_modules()
  end
  predecessor = nil
  return self
end

function Viewer:__close()
  if predecessor ~= self then self.window:close() end
end

---@param problem any
function Viewer:report(problem)
  if reload.is_restart(problem) or tostring(problem):find "interrupted$" then error(problem, 0) end
  if self.problem ~= problem then io.stderr:write("mpmrt: ", tostring(problem), "\n") end
  self.problem = tostring(problem)
end

---Runs an action of the user's. An error is shown in the window, and does not end the run.
---@param action function
---@param ... any
---@return boolean succeeded
function Viewer:attempt(action, ...)
  local succeeded, problem = pcall(action, ...)
  if not succeeded then self:report(problem) end
  self.has_changed = true
  return succeeded
end

---Calls one of the script's handlers. An error normally ends the script, but after a live reload it
---only stops the scene until the next edit.
---@param handler function?
---@param ... any
---@return any
function Viewer:call_script(handler, ...)
  if not handler then return nil end
  self.has_changed = true
  if not reload.has_restarted then return handler(...) end
  local succeeded, result = xpcall(handler, explain, ...)
  if succeeded then return result end
  self:report(result)
  self.has_failed = true
end

function Viewer:restart()
  predecessor = self
  self.sim:close()
  reload.restart()
end

---@param changes table<string, string> of the script's parameters
function Viewer:reload(changes)
  local before, known = options.overrides, params.known
  options.overrides, params.known = {}, {}
  for _, overrides in ipairs { before, changes } do
    for name, text in pairs(overrides) do
      options.overrides[name] = text
    end
  end
  local problem = reload.try()
  if not problem then self:restart() end
  options.overrides, params.known = before, known
  self:report(problem)
end

function Viewer:take_screenshot()
  local number, view = 0, core.fields(self.window)
  repeat
    number = number + 1
    self.notice = ("%s/screenshot_%04d.png"):format(options.out, number)
  until not files.exists(self.notice)
  view.paused, view.closed, view.compiling = nil, nil, nil
  self.sim:render(self.notice, view)
  self.notice = "wrote " .. self.notice
end

---@param key string
function Viewer:press(key)
  local window = self.window
  if key == "right" or key == "." then
    window.paused = true
    self.steps_to, self.owes_substep =
      key == "right" and self.run.clock.frame + 1 or nil, key == "."
  elseif key == "r" and reload.is_possible() then
    self:reload {}
  elseif key == "f12" then
    self:attempt(self.take_screenshot, self)
  elseif key == "t" and self.probe then
    self:attempt(function() self.notice = "wrote " .. self.probe:save() end)
  elseif key == "home" then
    window.zoom, window.target = 1, nil
  elseif key == "tab" then
    self.has_panel = not self.has_panel
  else
    self.tools.name = Tools.NAMES[tonumber(key)] or self.tools.name
  end
end

---@param input mpmrt.Input
function Viewer:press_button(input)
  local hit = self.window:pick()
  local event =
    { kind = "press", button = input.pressed, x = input.x, y = input.y, particle = hit.particle }
  event.collider = hit.collider and parts.collider(self.sim, hit.collider)
  event.position = hit.position or self.window:unproject(input.x, input.y)
  self.press_event, self.is_dragging = event, false
  if self:call_script(self.run.settings.on_mouse, event) then
    event.particle, self.is_dragging = nil, true
    self.window:claim()
  elseif input.pressed == "left" and not input.pans then
    self:attempt(function()
      if self.tools:begin(input.x, input.y, hit.position and event) then self.window:claim() end
    end)
  end
end

---@param input mpmrt.Input
function Viewer:follow_mouse(input)
  local press = self.press_event
  if input.pressed then return self:press_button(input) end
  if not press then return end
  self.is_dragging = self.is_dragging
    or math.abs(input.x - press.x) + math.abs(input.y - press.y) > CLICK_SLACK
  local depth = select(3, self.window:project(press.position))
  self:call_script(self.run.settings.on_mouse, {
    kind = input.released and "release" or "drag",
    button = press.button,
    x = input.x,
    y = input.y,
    position = self.window:unproject(input.x, input.y, depth),
  })
  if not input.released then return end
  if
    press.particle
    and press.button == "left"
    and not self.is_dragging
    and self.tools.name == "grab"
  then
    self:attempt(function() self.probe = Probe.new(self.sim, press.particle) end)
  end
  self.press_event, self.tools.stroke = nil, nil
end

---@param input mpmrt.Input
function Viewer:show_panes(input)
  local _ <close> = core.c_locale()
  self.tools:show(input)
  if self.has_panel then panel.show(self) end
  if self.probe then self.probe:show(self) end
  controls.show(self, self.run.settings.controls or {})
  if self.window.compiling then
    ui.pane("compiling", 0.5, 0, 10, 0.2)
    ui.text "Compiling shaders"
  end
  local message = self.problem or self.notice
  if message then
    ui.pane("message", 0.5, self.problem and 0.5 or 1, self.problem and 32 or 24, 0.6)
    ui.text(message, self.problem ~= nil)
    if ui.button "OK" then
      self.problem, self.notice = nil, nil
    end
  end
end

---@return integer substeps
function Viewer:allowed_substeps()
  local is_stepping = self.run.clock.frame < (self.steps_to or 0)
  local substeps = (is_stepping or not self.window.paused) and math.maxinteger
    or self.owes_substep and 1
    or 0
  self.owes_substep = false
  return (self.has_failed or self.run.clock.frame >= self.run.count) and 0 or substeps
end

---@param advance fun(run: mpmrt.Run, most: integer, seconds: number)
---@return boolean goes_on
function Viewer:update(advance)
  local window, tools = self.window, self.tools
  local input = window:poll()
  self.line = input.line
  if input.key and not self:call_script(self.run.settings.on_key, input.key) then
    self:press(input.key)
  end
  self:follow_mouse(input)
  self:show_panes(input)
  local started = core.now()
  local inset = self.has_panel and math.floor(panel.WIDTH * input.line) or 0
  window:draw(self.has_changed, inset, false)
  self.draw_seconds, self.has_changed =
    self.has_changed and core.now() - started or self.draw_seconds, false
  if window.closed or self.run.clock.frame >= self.run.count and not self.stays then
    return false
  end
  if reload.is_possible() and started > self.watched_at + WATCH_INTERVAL then
    self.watched_at = started
    if watch.has_changed() then self:reload {} end
  end
  local substeps = window.compiling and 0 or self:allowed_substeps()
  if substeps > 0 and tools.stroke and (self.is_dragging or tools.name ~= "grab") then
    tools.stroke = self:attempt(tools.stroke, input.x, input.y) and tools.stroke or nil
  end
  if substeps > 0 then
    self:call_script(
      advance,
      self.run,
      substeps,
      input.is_busy and SLICE or math.max(SLICE, math.min(self.draw_seconds, 0.25))
    )
  end
  return true
end

return Viewer
