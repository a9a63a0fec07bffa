-- Prints docs/reference.md from the runtime's parameter tables: make reference.
local mpm = assert(package.loadlib("build/tables.so", "luaopen_mpmrt"))()
local watch = assert(package.loadlib("build/tables.so", "luaopen_tables"))()

local domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }
local sim = mpm.simulation { domain = domain }
local box = mpm.box(domain)

local HEAD = "\n### %s\n\n| Key | Must be | Default | Assignable | Meaning |\n|---|---|---|---|---|"

---Prints the parameters that a call meets.
---@param title string
---@param call function
---@param common table<string, boolean>? names to leave out
---@return table<string, boolean> names
local function section(title, call, common)
  print(HEAD:format(title))
  local params, names = watch(call), {}
  for _, param in ipairs(params) do
    if
      param.owner == params[1].owner and not (names[param.name] or (common or names)[param.name])
    then
      local default = tonumber(param.default) and ("%.9g"):format(param.default) or param.default
      local expected = param.expected:gsub("finite ", "")
      print(
        ("| `%s` | %s | %s | %s | %s |"):format(
          param.name,
          expected,
          default,
          param.live or "",
          param.meaning or ""
        )
      )
    end
    names[param.name] = true
  end
  return names
end

print [[
# Reference

Each key, as the runtime checks it; `make reference` writes this page.
A dot stands for a nested table in Lua. Where no default is given, the key may be left out,
and the pages of the [manual](../README.md#manual) say what that does.

## Simulations and their parts]]
section("mpm.simulation", function() mpm.simulation {} end)
local CALLS = [[add collider emitter sink heater transition magnet air rope cloth soft_body totals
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
