---@meta
-- Heaters and transitions. Temperatures are in kelvin; docs/heat.md has the details.

---@class mpmrt.HeaterSettings
---@field shape mpmrt.Shape
---@field temperature number?
---@field power number? W

---A heater has a temperature or a power. Assigning either clears the other.
---@class mpmrt.Heater
---@field temperature number?
---@field power number? W
local Heater = {}

function Heater:remove() end

---@class mpmrt.Transition
---@field from mpmrt.Material|string a material, or the name of one or of a preset
---@field to mpmrt.Material|string
---@field above number?
---@field below number?
---@field latent_heat number? J/kg: how much more heat the warmer material holds
