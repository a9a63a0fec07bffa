-- The benchmark's cube of a million particles, made of each model, and of five at once.
local cube = require "lib.cube"
local mpm = require "mpmrt"
local repeats = require "lib.repeats"
local p = mpm.params { runs = 5, only = "" } -- only: a Lua pattern for the cases' names

local TIMED = 400
local SIDE = mpm.quality("auto", { low = 10, high = 50 })
local MATERIALS = {
  fluid = cube.FLUID,
  elastic = { model = "elastic" },
  sand = { model = "sand", youngs_modulus = 3e5 },
  mohr_coulomb = { model = "mohr_coulomb", youngs_modulus = 3e5 },
  metal = { model = "metal", youngs_modulus = 3e5, yield_stress = 2e3 },
  snow = { model = "snow" },
  cam_clay = { model = "cam_clay", shear_modulus = 1e5, bulk_modulus = 1e5, swelling_index = 0.1 },
  herschel_bulkley = { "toothpaste", bulk_modulus = 3e5 },
  viscoelastic = { "slime", bulk_modulus = 3e5 },
  fibre = { model = "fibre", fibre_modulus = 3e5 },
  gas = { model = "gas", ambient_pressure = 101325 },
  water = { "water", bulk_modulus = 2.86e5 },
  tense_water = { "water", bulk_modulus = 2.86e5, surface_tension = 0.0728 },
  warm_fluid = {
    "water",
    bulk_modulus = 2.86e5,
    gamma = 7.15,
    viscosity = 0.01,
    temperature = 330,
  },
  warm_elastic = { model = "elastic", conductivity = 2, temperature = 330 },
  tough_elastic = { model = "elastic", fracture_energy = 1000 },
  brittle_elastic = { model = "elastic", fracture_energy = 0.05 },
  oil = { "oil", bulk_modulus = 2.86e5 },
}

-- Several materials lie side by side, in slabs. A number after a slash divides the step.
local CASES = {
  "fluid",
  "elastic",
  "sand",
  "sand /5",
  "mohr_coulomb",
  "metal",
  "snow",
  "cam_clay",
  "herschel_bulkley",
  "viscoelastic",
  "fibre",
  "gas",
  "tense_water",
  "warm_fluid",
  "warm_elastic",
  "tough_elastic",
  "brittle_elastic",
  "water oil",
  "fluid elastic sand metal snow",
  "elastic sand mohr_coulomb snow herschel_bulkley",
}

---@param case string
---@param dt number
---@return mpmrt.Simulation
local function set_up(case, dt)
  local materials = {}
  for name in case:gmatch "%S+" do
    materials[#materials + 1] = MATERIALS[name]
  end
  return cube.simulation(SIDE, materials, dt)
end

print(("%d particles on %s; the median of %d"):format(8 * SIDE ^ 3, mpm.info().renderer, p.runs))
print(("%-48s %10s %15s"):format("materials", "ms/substep", "bytes/particle"))
for _, case in ipairs(CASES) do
  if case:find(p.only) then
    local materials, divisor = case:match "^([^/]*)/?(%d*)$"
    local sim <close> = set_up(materials, cube.DT / (tonumber(divisor) or 1))
    local time = repeats.time_substep(sim, p.runs, TIMED)
    local bytes = sim:memory().peak / sim.count
    print(("%-48s %10.4f %15.1f"):format(case, time, bytes))
  end
end
