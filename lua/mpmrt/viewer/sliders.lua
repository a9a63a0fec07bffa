-- Sliders for an object's parameters, made from their descriptions.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"

local ui = core.ui

local sliders = {}

-- How far a slider goes for a parameter that starts at 0 and has no limit.
local DEFAULT_MAXIMA = { Pa = 1e5, ["Pa s"] = 100, ["N/m"] = 0.5, ["1/s"] = 100 }

---The magnitude of each parameter when it was first shown, by object. It fixes the slider's range.
---@type table<any, table<string, number>>
local sizes = setmetatable({}, { __mode = "k" })

---@param value any a number or a list of them
---@return number
function sliders.size_of(value)
  local size = 0
  for _, part in ipairs(type(value) == "table" and value or { value }) do
    size = math.max(size, math.abs(part))
  end
  return size
end

---@param about mpmrt.Parameter
---@param size number
---@return number low
---@return number high
---@return boolean is_logarithmic
local function span_of(about, size)
  local low, high = about.range.min, about.range.max
  if low < 0 then
    local reach = 3 * (size > 0 and size or 1)
    return math.max(low, -reach), math.min(high, reach), false
  elseif high < math.huge then
    return low, high, false
  elseif size == 0 then
    return low, DEFAULT_MAXIMA[about.unit] or 10, true
  end
  return about.range.excludes_min and size / 30 or low, 30 * size, true
end

---@param viewer mpmrt.Viewer
---@param object any
---@param params table<string, mpmrt.Parameter>
function sliders.show(viewer, object, params)
  sizes[object] = sizes[object] or {}
  for _, name in ipairs(check.sorted_keys(params)) do
    local value, about, label = object[name], params[name], ("%s##%s"):format(name, object)
    local changed
    if name == "color" then
      changed = ui.color(label, value)
    elseif type(value) == "boolean" then
      changed = ui.checkbox(label, value)
    elseif value then
      sizes[object][name] = sizes[object][name] or sliders.size_of(value)
      changed = ui.slider(label, value, span_of(about, sizes[object][name]))
    end
    if value ~= nil then
      ui.hint(
        ("%s%s: %s"):format(
          name,
          about.unit ~= "" and " (" .. about.unit .. ")" or "",
          about.meaning
        )
      )
    end
    if changed ~= nil then viewer:attempt(function() object[name] = changed end) end
  end
end

return sliders
