-- Prints docs/reference.md from the runtime's parameter tables: make reference.
local mpm = assert(package.loadlib("build/tables.so", "luaopen_mpmrt"))()
local watch = assert(package.loadlib("build/tables.so", "luaopen_tables"))()

local domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }
local sim = mpm.simulation { domain = domain }
local box = mpm.box(domain)

local HEAD = "| Key | Must be | Default | Assignable | Meaning |\n|---|---|---|---|---|"

-- A key that takes a list, a function or an object is described in C only by what it must be, so
-- its meaning is here. An entry is "key" for any section, or "section key" for one.
local MEANINGS = {
  walls = "the kind of every wall; by default, slip",
  wall_temperature = "the temperature of every wall; by default, they insulate",
  separation = "separation.min and separation.max, as a list",
  positions = "the position of each particle, in place of a shape",
  velocities = "the velocity of each of those particles",
  masses = "the mass of each of those particles",
  affines = "the velocity gradient of each of those particles",
  columns = "where a point file has its coordinates",
  shape = "the region that it takes up",
  material = "the material of its particles",
  velocity = "the velocity that its particles start with",
  temperature = "the temperature that its particles start with; by default, the material's",
  stress = "the stress that it starts with",
  vary = "parameters that differ from particle to particle",
  rotation = "its orientation, which in 2D is a number of degrees",
  lock = "the axes along or about which a free body is not accelerated",
  ["sim:emitter shape"] = "the place and outline of its outlet",
  from = "the material that changes",
  to = "the material that it becomes",
  collider = "a collider that carries the magnet, and feels its force",
  sides = "the kind of every side; by default, as the simulation's walls",
  pins = "the knots that are fixed in place",
  ["sim:rope points"] = "the rope's path, in place of from and to",
  ["sim:cloth shape"] = "the cloth's form, in place of from, to and across",
  ["sim:totals shape"] = "counts only the particles in this region",
  ["sim:totals material"] = "counts only the particles of this material",
  ["sim:totals body"] = "counts only the particles of this body or emitter",
  ["sim:surface material"] = "encloses only the particles of this material",
  ["sim:surface body"] = "encloses only the particles of this body",
  color = "what colours the particles; by default, material, or speed_and_head for splats",
  range = "the ends of the colour bar; by default, the extremes in the picture",
  kind = "a built-in force, in place of glsl",
  ["Every force shape"] = "restricts the force to this region",
  ["Every force material"] = "restricts the force to this material",
  params = "uniforms of the GLSL, which become assignable fields",
  ["Every force glsl"] = "defines the function acceleration",
  origin = "for error messages; Lua fills it in",
  axis = "the direction of the axis, in 3D; by default, y",
  points = "the corners, in order",
  file = "the file to read",
  vertices = "the vertices, in place of a file",
  triangles = "the triangles, whose vertices count from 1",
  ["mpm.points positions"] = "the points, in place of a file",
  heights = "the values of y on the surface",
  glsl = "defines the function distance_to",
  preset = "the preset to start from, which may also be the table's first item",
  model = "the constitutive model",
  name = "the name that messages and other materials know it by",
  description = "any text",
  solver = "sph makes an SPH liquid or gas beside MPM; by default, the simulation's",
  melts_into = "what it becomes when it melts",
  freezes_into = "what it becomes when it freezes",
  boils_into = "what it becomes when it boils",
  condenses_into = "what it becomes when it condenses",
  burns_into = "what is left when it has burnt; by default, ash",
}

-- The page that explains each section.
local GUIDES = {
  ["mpm.simulation"] = "[Lua](lua.md#simulation)",
  ["sim:add"] = "[Lua](lua.md#shapes-and-bodies)",
  ["sim:field"] = "[Lua](lua.md#your-own-fields)",
  ["sim:collider"] = "[Contact](contact.md#colliders)",
  ["sim:emitter"] = "[Contact](contact.md#emitters-and-sinks)",
  ["sim:sink"] = "[Contact](contact.md#emitters-and-sinks)",
  ["sim:heater"] = "[Heat](heat.md#sources)",
  ["sim:transition"] = "[Heat](heat.md#your-own-transitions)",
  ["sim:magnet"] = "[Magnetism](magnetism.md#sources)",
  ["sim:air"] = "[Air](air.md#settings)",
  ["sim:rope"] = "[Ropes and cloth](nets.md#making-a-net)",
  ["sim:cloth"] = "[Ropes and cloth](nets.md#making-a-net)",
  ["sim:soft_body"] = "[Ropes and cloth](nets.md#making-a-net)",
  ["sim:totals"] = "[Lua](lua.md#measuring)",
  ["sim:surface"] = "[Exports](exports.md#surfaces)",
  ["A view"] = "[Pictures](pictures.md#views)",
  ["Every force"] = "[Lua](lua.md#forces) and [Your own GLSL](glsl.md#forces)",
  ["Every material"] = "[Materials](materials.md)",
}

---@param title string of the section
---@param param table<string, string?> as tests/support/tables.c reports it
---@return string
local function row(title, param)
  local group, face = param.name:match "^(.*)%.([xyz]m%a%a)$"
  local meaning = param.meaning ~= "" and param.meaning
    or MEANINGS[title .. " " .. param.name]
    or MEANINGS[param.name]
    or face and ("the kind of the face %s; by default, as `%s`"):format(face, group)
    or ""
  -- A default that is worked out at run time is given in words, after the meaning.
  local before, default = meaning:match "^(.*); by default, (.*)$"
  default = default or tonumber(param.default) and ("%.9g"):format(param.default) or param.default
  local expected = param.expected:gsub("finite ", "")
  local cells = { "`" .. param.name .. "`", expected, default, param.live or "", before or meaning }
  return "| " .. table.concat(cells, " | ") .. " |"
end

---Prints the parameter table that a call checks its keys against.
---@param title string
---@param call function
---@param common table<string, boolean>? names to leave out
---@return table<string, boolean> names
local function section(title, call, common)
  print(("\n### %s\n"):format(title))
  if GUIDES[title] then print(("See %s.\n"):format(GUIDES[title])) end
  print(HEAD)
  local params, names = watch(call), {}
  for _, param in ipairs(params) do
    local is_listed = names[param.name] or common and common[param.name]
    if param.owner == params[1].owner and not is_listed then print(row(title, param)) end
    names[param.name] = true
  end
  return names
end

print [[
# Reference

This page lists each key as the runtime checks it. `make reference` writes it from the runtime's
parameter tables.

A dot in a key stands for a nested table, so `domain.min` is written `domain = { min = ... }`.
A key that is not required may be left out. An assignable key is also a field that a script can
set later.

## Simulations and their parts]]
section("mpm.simulation", function() mpm.simulation {} end)
local CALLS = [[add field
  collider emitter sink heater transition magnet air rope cloth soft_body totals
  surface]]
for name in CALLS:gmatch "%S+" do
  local settings = name == "magnet" and { shape = box, solid = false, unknown = 1 }
    or { unknown = 1 }
  section("sim:" .. name, function() sim[name](sim, settings) end)
end
section("A view", function() sim:pick(0, 0, { unknown = 1 }) end)

print "\n## Forces"
local STILL = "vecd acceleration(vecd x, vecd v, float t) { return vecd(0); }"
local of_forces = section("Every force", function() sim:force { glsl = STILL } end)
for name in ("uniform wind attractor vortex turbulence load"):gmatch "%S+" do
  section(name, function() sim:force { kind = name } end, of_forces)
end

print "\n## Shapes"
for name in
  ("box sphere cylinder capsule torus plane polygon mesh points heightfield sdf"):gmatch "%S+"
do
  section("mpm." .. name, function() mpm[name] { name == "sdf" and "" or nil } end)
end

print "\n## Materials"
local of_materials = section("Every material", function() sim:material { model = "dust" } end)
local models = {}
for name in pairs(mpm.models) do
  models[#models + 1] = name ~= "dust" and name or nil
end
table.sort(models)
for _, name in ipairs(models) do
  section(name, function() sim:material { model = name } end, of_materials)
end
