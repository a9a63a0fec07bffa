local shell = require "support.shell"

-- Links the manual's example with the objects of the build, but for the list of systems.
local RECIPE = "example: ; @$(CC) $(C_OPTIONS) -Werror -o %s/mpmrt %s"
  .. " $(filter-out %%/api/systems.o,$(PROGRAM) $(BINDING) $(CORE))"
  .. " $(CORE_LIBS) $(shell pkg-config --libs $(LUA) libedit)"

local CHECKS = [[
  local function near(expected, found) assert(math.abs(found - expected) < 1e-4, found) end
  local function speed(of) return of:read("velocity"):totable()[1].x end
  sim.gravity = { 0, 0 }
  sim:advance(0.05)
  near(2000 * 1e-3 * 0.05, speed(sim))
  near(1, sim:ledger().forces.momentum.x / sim:totals().momentum.x)

  local snapshot = sim:snapshot()
  sim:save "charged.mpm"
  for _, saved in ipairs { snapshot, "charged.mpm" } do
    sim.electric_field = { 0, 0 }
    sim:advance(0.05)
    near(0.1, speed(sim))
    sim:restore(saved)
    near(2000, sim.electric_field.x)
    sim:advance(0.05)
    near(0.2, speed(sim))
    sim:restore(saved)
  end

  local _, hint = pcall(sim.material, sim, { "water", chrage = 1 })
  assert(hint:find "'charge'", hint)

  local domain = { min = { 0, 0 }, max = { 1, 1 } }
  local sph = mpm.simulation { domain = domain, solver = "sph", gravity = { 0, 0 } }
  sph:add { positions = { { 0.5, 0.5 } }, material = sph:material { "water", charge = -1e-3 } }
  sph.electric_field = { 2000, 0 }
  sph:advance(0.05)
  near(-0.1, speed(sph))
]]

describe("the manual's new kind of physics #tools #linux", function()
  it("takes one folder and one line, and accelerates a charge by q E", function()
    local folder <close> = shell.folder()
    local manual = shell.read "docs/developing.md"
    local section = manual:match "\n## Adding a kind of physics\n(.-)\n## "
    local path, line = section:match "`(runtime/physics/.-%.c)`", section:match "the line `(.-)`"
    os.execute("mkdir -p " .. folder / path:match "(.*)/")
    local list, count = shell.read("runtime/api/systems.c"):gsub(" *X%(nets%)", line .. "\n%0")
    assert.equal(1, count)
    local sources = shell.write(folder / path, section:match "```c\n(.-)```")
      .. " "
      .. shell.write(folder / "systems.c", list)

    local recipe = RECIPE:format(folder.path, sources)
    local status, _, messages = shell.run("make -s --eval " .. shell.quote(recipe) .. " example")
    assert.equal(0, status, messages)
    local layers = 'tool=$PWD/tools/layers.lua; cd %s; lua5.4 "$tool" %s'
    assert.equal(0, (shell.run(layers:format(folder.path, path))))

    local script = 'local mpm = require "mpmrt"\n' .. section:match "```lua\n(.-)```" .. CHECKS
    shell.write(folder / "scene.lua", script)
    status, _, messages = shell.run(("cd %s; ./mpmrt --headless scene.lua"):format(folder.path))
    assert.equal(0, status, messages)
  end)
end)
