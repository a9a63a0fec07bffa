local shell = require "support.shell"

-- Runs the check on a tree of these files, each of which includes the given paths.
local function check(files)
  local folder <close> = shell.folder()
  for path, includes in pairs(files) do
    os.execute("mkdir -p " .. folder / path:match "(.*)/")
    shell.write(folder / path, (includes:gsub("%S+", '#include "%0"\n')):gsub("\n ", "\n"))
  end
  local command = 'tool=$PWD/tools/layers.lua; cd %s; lua5.4 "$tool" $(find * -type f | sort)'
  local status, _, messages = shell.run(command:format(folder.path))
  return status == 0 and "passes" or messages
end

describe("the check of the layers #tools #linux", function()
  it("passes includes that point down", function()
    local tree = {
      ["runtime/scene/a.c"] = "scene/a.h world/b.h",
      ["runtime/physics/air/a.c"] = "physics/heat/a.h",
      ["shaders/scene/a.comp"] = "scene/a.glsl lib/math.glsl generated/layout.glsl",
    }
    assert.equal("passes", check(tree))
  end)

  for _, case in ipairs {
    { "runtime/world/a.c", "physics/heat/a.h" },
    { "runtime/solvers/mpm/a.c", "physics/heat/a.h" },
    { "runtime/physics/heat/a.c", "physics/air/a.h" },
    { "runtime/bind/a.c", "world/world.h" },
    { "shaders/world/a.glsl", "rigid/a.glsl" },
  } do
    it(("refuses %s in %s"):format(case[2], case[1]), function()
      assert.matches("may not use " .. case[2], check { [case[1]] = case[2] }, 1, true)
    end)
  end

  it("refuses a cycle in C, also one through the sources of two modules", function()
    local tree = { ["runtime/rigid/a.c"] = "rigid/b.h", ["runtime/rigid/b.c"] = "rigid/a.h" }
    assert.matches("cycle: runtime/rigid/a -> runtime/rigid/b", check(tree), 1, true)
  end)

  it("refuses a cycle in GLSL", function()
    local tree = { ["shaders/lib/a.glsl"] = "lib/b.glsl", ["shaders/lib/b.glsl"] = "lib/a.glsl" }
    assert.matches("cycle: shaders/lib/a.glsl", check(tree), 1, true)
  end)

  it("refuses a folder of 41 files", function()
    local tree = {}
    for i = 1, 41 do
      tree[("runtime/base/m%d.c"):format(i)] = ""
    end
    assert.matches("runtime/base has 41 files", check(tree))
  end)
end)
