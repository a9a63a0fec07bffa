-- What Lua in the step costs: a force against the plain benchmark, and models against the same ones
-- built in.
local lua_models = require "lib.lua_models"
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params { side = 0, runs = 5 } -- the cube's, in cells; 0 for 50, or 6 without a GPU

local IS_SOFTWARE = mpm.info().software
local DX, TIMED = 1 / 256, IS_SOFTWARE and 40 or 400
local SIDE = p.side > 0 and p.side or IS_SOFTWARE and 6 or 50
local FLUID = { model = "fluid", bulk_modulus = 2.86e5, gamma = 7.15, viscosity = 0.01 }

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
  local sim <close> = mpm.simulation {
    domain = { min = { 0, 8 * DX, 0 }, max = { 1, 1, 1 } },
    dx = DX,
    dt = 5e-5,
    gravity = { 0, -9.8, 0 },
  }
  local corner = mpm.vector { 0.5 - SIDE * DX / 2, 10 * DX, 0.5 - SIDE * DX / 2 }
  local cube = mpm.box { min = corner, max = corner + SIDE * DX * mpm.vector { 1, 1, 1 } }
  sim:add { shape = cube, material = sim:material(material), velocity = { 0, -1, 0 } }
  if force then sim:force(force) end
  local times = repeats.from_start(sim, p.runs, function()
    local started = mpm.now()
    sim:step(TIMED)
    return 1e3 * (mpm.now() - started) / TIMED
  end)
  table.sort(times)
  return times[(#times + 1) // 2]
end

---@param name string
---@param traced number
---@param plain number
local function report(name, traced, plain)
  print(("%-24s %8.4f against %8.4f: %.2f times"):format(name, traced, plain, traced / plain))
end

print(("%s; %d particles, in ms per substep"):format(mpm.info().renderer, 8 * SIDE ^ 3))
report("a force in Lua", time(FLUID, PULL), time(FLUID))
for _, name in ipairs { "neo_hookean", "sand" } do
  local own = { model = mpm.model(lua_models[name]), youngs_modulus = 1e5 }
  report(name .. " in Lua", time(own), time { model = name, youngs_modulus = 1e5 })
end
