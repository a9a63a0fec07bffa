local build = require "support.eventful_scene"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local function outcome(scene)
  local sim = scene.sim
  return {
    sim:hash(),
    sim.time,
    sim.steps,
    sim:health(),
    sim:ledger(),
    sim:read("displacement"):bytes(),
    { table.unpack(scene.ball.position) },
    scene.ball.force.y,
    scene.tap.emitted,
  }
end

describe("a checkpoint", function()
  local folder

  setup(function() folder = shell.folder() end)
  teardown(function() local _ <close> = folder end)

  for dimension = 2, 3 do
    it(("goes on to the same bits in %dD"):format(dimension), function()
      local first, second = build(dimension), build(dimension)
      first.sim:advance(0.25)
      first.clay.hardening_modulus, first.wind.drag, first.sim.damping = 1e3, 2, 0.1
      first.sim:save(folder / "new/a.mpm")
      second.sim:restore(folder / "new/a.mpm")
      assert.same(outcome(first), outcome(second))
      first.sim:advance(0.1)
      second.sim:advance(0.1)
      assert.same(outcome(first), outcome(second))
      assert.is_true(first.sim:read("plastic_strain"):max() > 0.01)

      first.sim:restore(folder / "new/a.mpm")
      first.sim:advance(0.1)
      assert.same(outcome(first), outcome(second))
    end)
  end

  it("takes away the parts that had been removed, and makes later materials again", function()
    local first, second = build(2), build(2)
    first.sim:step(3)
    first.wind:remove()
    local heavy = first.sim:material { model = "fluid", density = 1400, bulk_modulus = 1e5 }
    first.sim:add { positions = { { 0.3, 0.9 } }, material = heavy }
    first.sim:step(3)
    first.sim:save(folder / "a.mpm")
    second.sim:restore(folder / "a.mpm")
    first.sim:step(20)
    second.sim:step(20)
    assert.same(outcome(first), outcome(second))
    refuses("released or removed", function() return second.wind.drag end)
  end)

  it("keeps the script's table exactly, in the tables that the script holds", function()
    local sim <close> = scenes.puddle()
    local held = { 1, 2.0, 0.1, math.huge, "a b\n%\0é", false, [0.5] = { deep = true } }
    sim.saved.held, sim.saved.place, sim.saved.rows = held, mpm.vector { 1, 2 }, mpm.table { "x" }
    sim.saved.rows:add { 7 }
    sim:save(folder / "a.mpm")
    held[1], held.later, sim.saved.place = 5, true, nil
    sim.saved.rows:add { 8 }
    sim:restore(folder / "a.mpm")
    assert.same({ 1, 2, 0.1, math.huge, "a b\n%\0é", false, [0.5] = { deep = true } }, held)
    assert.same({ "integer", "float" }, { math.type(held[1]), math.type(held[2]) })
    assert.equal(4, (2 * sim.saved.place).y)
    assert.equal(1, #sim.saved.rows)

    held.call = print
    refuses("sim.saved.held.call is a function", function() sim:save(folder / "a.mpm") end)
  end)

  it("of version 1 opens whole", function()
    local scene = build(2)
    local sim = scene.sim
    sim:restore "tests/files/version_1.mpm"
    assert.same({ 0.25, { 1, 2, 0, 1, 2 } }, { sim.time, sim.saved.gusts })
    sim:export(folder / "a.csv", { fields = { "id", "position", "velocity", "plastic_strain" } })
    assert.equal(shell.read "tests/files/version_1.csv", shell.read(folder / "a.csv"))

    -- As the build that wrote it goes on.
    sim:advance(0.02)
    assert.near(0.24439, scene.ball.position.y, 0.002)
    assert.near(53.819, scene.tap.emitted, 0.02 * 53.819)
    assert.near(0, sim:ledger().residual.mass, 1e-4 * sim:totals().mass)
  end)

  it("is refused, with its path and its fault, and changes nothing", function()
    local sim <close> = scenes.puddle()
    sim:step(2)
    sim:save(folder / "good.mpm")
    sim:step(2)
    local good, hash, random = shell.read(folder / "good.mpm"), sim:hash(), scenes.random(1)
    local function refuses_file(fault, bytes)
      local path = shell.write(folder / "bad.mpm", bytes)
      refuses(path .. " is " .. fault, function() sim:restore(path) end)
    end
    for _ = 1, 50 do
      local at = 33 + math.floor((random() + 1) / 2 * (#good - 33))
      refuses_file("cut off", good:sub(1, at - 30))
      local wrong = string.char((good:byte(at) + 4) % 256)
      refuses_file("corrupt", good:sub(1, at - 1) .. wrong .. good:sub(at + 1))
    end
    refuses_file("cut off", "")
    refuses_file("corrupt", good .. "more")
    refuses_file("corrupt, or is no checkpoint", "x,y\n1,2\n")
    refuses_file("of a newer version", good:sub(1, 8) .. ("<I8"):pack(99) .. good:sub(17))
    refuses("none.mpm", function() sim:restore(folder / "none.mpm") end)
    assert.equal(hash, sim:hash())
  end)

  it("of a different scene is refused, with what differs", function()
    local saved <close> = scenes.puddle()
    saved:save(folder / "a.mpm")
    local function differs(what, sim)
      refuses(
        "a.mpm is from a different scene: " .. what,
        function() sim:restore(folder / "a.mpm") end
      )
      sim:close()
    end
    local function filled(material, low, high)
      local sim = scenes.tank(2)
      sim:add { shape = scenes.cube(2, low, high), material = sim:material(material) }
      return sim
    end
    differs("its dx is 0.0625", scenes.puddle { dx = 1 / 8 })
    differs("its material 1 is water", filled("oil", 0.375, 0.625))
    differs("it began with 64 particles", filled("water", 0.25, 0.75))
    differs("its particles began", filled("water", 0.25, 0.5))
    local sim = scenes.puddle()
    sim:collider { shape = scenes.cube(2, 0, 0.1) }
    differs("the number of colliders", sim)
  end)

  it("leaves the last good file when the disk is full or a folder cannot be made #linux", function()
    local code = [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } }
      sim:add { shape = mpm.box { min = { 0, 0 }, max = { 1, 1 } }, material = sim:material "water" }
      for _, write in ipairs { "save", "export" } do
        print(select(2, pcall(sim[write], sim, arg[1])))
      end]]
    local path = shell.write(folder / "last.csv", "good")
    local limited = "trap '' XFSZ; ulimit -f 500; MESA_SHADER_CACHE_DISABLE=true %s -e %s -- %s"
    local _, output = shell.run(limited:format(shell.mpmrt, shell.quote(code), path))
    assert.equal(2, select(2, output:gsub("cannot write [^\n]*last.csv: File too large", "")))
    assert.equal("good", shell.read(path))
    assert.is_nil(shell.read(path .. ".part"))

    local sim <close> = scenes.puddle()
    refuses("last.csv/a.mpm", function() sim:save(path .. "/a.mpm") end)
    refuses("/dev/full: No space left", function() sim:save "/dev/full" end)
  end)
end)
