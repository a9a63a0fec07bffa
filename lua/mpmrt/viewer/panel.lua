-- The pane at the left of the window.
local Tools = require "mpmrt.viewer.tools"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local params = require "mpmrt.script.params"
local parts = require "mpmrt.simulation.parts"
local reload = require "mpmrt.script.reload"
local sliders = require "mpmrt.viewer.sliders"

local ui = core.ui

local panel = { WIDTH = 19 } -- in lines of text

local STYLES = { "spheres", "splats", "liquid" }
local COLORS = "material speed head speed_and_head pressure stress plastic_strain volume_ratio "
  .. "density temperature damage displacement body"
local ANY, FROM_ZERO = { min = -math.huge, max = math.huge }, { min = 0, max = math.huge }
local WORLD = {
  gravity = { range = ANY, unit = "m/s^2", meaning = "acceleration of free fall" },
  damping = { range = FROM_ZERO, unit = "1/s", meaning = "decay of the grid's velocity" },
  heat_speed = { range = FROM_ZERO, unit = "", meaning = "seconds of heat per second" },
  flip = { range = { min = 0, max = 1 }, unit = "", meaning = "FLIP's share of the blend" },
}

---@param viewer mpmrt.Viewer
local function show_buttons(viewer)
  local window = viewer.window
  if ui.button(window.paused and "Play###pause" or "Pause###pause") then
    window.paused = not window.paused
  end
  ui.hint "Space"
  for _, button in ipairs { { "Step", "right" }, { "Reset", "r" }, { "Screenshot", "f12" } } do
    if button[2] ~= "r" or reload.is_possible() then
      ui.same_line()
      if ui.button(button[1]) then viewer:press(button[2]) end
      ui.hint(
        button[2] == "right" and "Right arrow: a frame. Full stop: a substep" or button[2]:upper()
      )
    end
  end
  if
    viewer.run.count < math.maxinteger
    and ui.checkbox("stay open at the end", viewer.stays) ~= nil
  then
    viewer.stays = not viewer.stays
  end
end

---@param viewer mpmrt.Viewer
local function show_view(viewer)
  local window, colors = viewer.window, {}
  for name in COLORS:gmatch "%S+" do
    colors[#colors + 1] = name
  end
  local fields = viewer.sim:fields()
  for _, name in ipairs(check.sorted_keys(fields)) do
    if fields[name].default then colors[#colors + 1] = name end -- one of the script's own
  end
  local own = window.color or window.style == "splats" and "speed_and_head" or "material"
  if not (" " .. table.concat(colors, " ") .. " "):find(" " .. own .. " ", 1, true) then
    colors[#colors + 1] = own
  end
  local style, color = ui.choice("style", window.style, STYLES), ui.choice("color", own, colors)
  if style then window.style = style end
  if color then
    window.color, window.range = color, nil
  end
end

---@param tools mpmrt.Tools
local function show_tools(tools)
  for i, name in ipairs(Tools.NAMES) do
    if i > 1 then ui.same_line() end
    if ui.button(name, tools.name == name) then tools.name = name end
    ui.hint(("%d: %s"):format(i, Tools.HINTS[name]))
  end
  tools.reach = ui.slider("reach", tools.reach, 1, 15) or tools.reach
  if tools.name == "pour" then
    tools.poured = ui.choice("material", tools.poured, tools:pourable()) or tools.poured
  end
end

---@param value any
---@return string
local function spell(value)
  if type(value) == "table" then return table.concat(value, ",") end
  return math.type(value) == "float" and ("%.4g"):format(value) or tostring(value)
end

---A change runs the script again, so it takes effect only when the slider is released.
---@param viewer mpmrt.Viewer
---@param name string
---@param param { default: any, value: any, wanted?: any }
local function show_parameter(viewer, name, param)
  local label, value = name .. "##scene", param.wanted or param.value
  if type(value) == "boolean" then
    param.wanted = ui.checkbox(label, value)
  elseif name == "quality" then
    param.wanted = ui.choice(label, value, { "auto", "low", "high" })
  elseif
    type(value) == "string"
    or sliders.size_of(value) == math.huge
    or type(value) == "table" and (#value < 1 or #value > 4)
  then
    ui.text(("%s = %s"):format(name, spell(value)))
  else
    local size = sliders.size_of(param.default)
    local is_scale = type(value) == "number" and param.default > 0
    size = size > 0 and size or 1
    local moved = ui.slider(
      label,
      value,
      is_scale and size / 4 or -3 * size,
      (is_scale and 4 or 3) * size,
      is_scale
    )
    local is_count = moved and math.type(param.default) == "integer" and size >= 4
    param.wanted = is_count and math.floor(moved + 0.5) or moved or param.wanted
    if ui.is_held() then return end
  end
  local wanted = param.wanted
  param.wanted = nil
  if wanted ~= nil then viewer:reload { [name] = spell(wanted) } end
end

---@param viewer mpmrt.Viewer
local function show_parts(viewer)
  local sim = viewer.sim
  if ui.section "World" then sliders.show(viewer, sim, WORLD) end
  local own = parts.of(sim)
  for _, material in ipairs(own.materials) do
    if ui.section(("%s###material%d"):format(material.name, material.id)) then
      viewer.models[material.model] = viewer.models[material.model] or core.models()[material.model]
      sliders.show(viewer, material, viewer.models[material.model].params)
    end
  end
  for i, force in ipairs(own.forces) do
    local has_params, described = pcall(function() return force.params end)
    if has_params and ui.section(("%s force###force%d"):format(force.kind, i)) then
      sliders.show(viewer, force, described)
    end
  end
end

---@param viewer mpmrt.Viewer
function panel.show(viewer)
  ui.pane("panel", 0, 0, panel.WIDTH, 1)
  show_buttons(viewer)
  viewer.gauges:show_state(viewer.sim)
  if ui.section("Energy", true) then viewer.gauges:show_energy(viewer.sim) end
  if ui.section("View", true) then show_view(viewer) end
  if ui.section("Mouse", true) then show_tools(viewer.tools) end
  if reload.is_possible() and next(params.known) and ui.section("Scene", true) then
    for _, name in ipairs(check.sorted_keys(params.known)) do
      show_parameter(viewer, name, params.known[name])
    end
  end
  show_parts(viewer)
end

return panel
