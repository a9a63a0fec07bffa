-- The sliders and buttons that a script adds to the window.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"

local ui = core.ui

---@class mpmrt.Control
---@field slider string? the label, for a slider
---@field min number?
---@field max number?
---@field value number? is updated as the slider moves
---@field on_change fun(value: number)?
---@field button string? the label, for a button
---@field on_click fun()?

local controls = {}

---@param control mpmrt.Control
local function check_slider(control)
  check.keys("slider", control, { "slider", "min", "max", "value", "on_change" })
  for _, key in ipairs { "min", "max", "value" } do
    check.that(check.is_finite(control[key]), "a slider's " .. key, "a finite number", control[key])
  end
  check.that(control.max > control.min, "a slider's max", "above its min", control.max)
  check.that(type(control.on_change) == "function", "on_change", "a function", control.on_change)
end

---@param list mpmrt.Control[]
function controls.check(list)
  local is_list = type(list) == "table" and #check.sorted_keys(list) == #list
  check.that(is_list, "controls", "a list of sliders and buttons", list)
  for _, control in ipairs(list) do
    local label = type(control) == "table" and (control.slider or control.button)
    check.that(
      type(label) == "string",
      "a control",
      "a table with slider = label or button = label",
      control
    )
    if control.slider then
      check_slider(control)
    else
      check.keys("button", control, { "button", "on_click" })
      check.that(type(control.on_click) == "function", "on_click", "a function", control.on_click)
    end
  end
end

---@param viewer mpmrt.Viewer
---@param list mpmrt.Control[]
function controls.show(viewer, list)
  if #list > 0 then ui.pane("controls", 1, 1, 18, 0.4) end
  for i, control in ipairs(list) do
    local label = ("%s##%d"):format(control.slider or control.button, i)
    local value = control.slider and ui.slider(label, control.value, control.min, control.max)
    if value then
      control.value = value
      viewer:call_script(control.on_change, value)
    elseif control.button and ui.button(label) then
      viewer:call_script(control.on_click)
    end
  end
end

return controls
