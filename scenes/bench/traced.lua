-- What Lua in the step costs: a force against the plain benchmark, and models against the same ones
-- built in.
local cube = require "lib.cube"
local lua_models = require "lib.lua_models"
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params { side = 0, runs = 5 } -- the cube's, in cells; 0 for 50, or 6 without a GPU

local IS_SOFTWARE = mpm.info().software
local TIMED = IS_SOFTWARE and 40 or 400
local SIDE = p.side > 0 and p.side or IS_SOFTWARE and 6 or 50

local PULL = {
  params = { stiffness = 40, anchor = { 0.5, 0.2, 0.5 } },
  acceleration = function(x, v, t, params)
    if x.y > 0.8 then return -v * math.sin(t) ^ 2 end
    return params.stiffness * (params.anchor - x)
  end,
}

---@param material table
---@param force table?
---@return number milliseconds per substep, the median of the runs
local function time(material, force)
  local sim <close> = cube.simulation(SIDE, { material })
  if force then sim:force(force) end
  return repeats.time_substep(sim, p.runs, TIMED)
end

---@param name string
---@param traced number
---@param plain number
local function report(name, traced, plain)
  print(("%-24s %8.4f against %8.4f: %.2f times"):format(name, traced, plain, traced / plain))
end

print(("%s; %d particles, in ms per substep"):format(mpm.info().renderer, 8 * SIDE ^ 3))
report("a force in Lua", time(cube.FLUID, PULL), time(cube.FLUID))
for _, name in ipairs { "neo_hookean", "sand" } do
  local own = { model = mpm.model(lua_models[name]), youngs_modulus = 1e5 }
  report(name .. " in Lua", time(own), time { model = name, youngs_modulus = 1e5 })
end
