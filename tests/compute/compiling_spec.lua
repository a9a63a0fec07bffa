local shell = require "support.shell"

-- new_shaders() names the shaders that have been compiled or requested since its last call.
local SCENE = [[
local mpm = require "mpmrt"
local seen = {}
local function new_shaders()
  local names = {}
  for file in require("lfs").dir "shaders" do
    if not seen[file] then names[#names + 1] = file:match "%-(.*)%.comp" end
    seen[file] = true
  end
  table.sort(names)
  return table.concat(names, " ")
end
local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 1 / 16 }
local ball = mpm.sphere { center = { 0.5, 0.5 }, radius = 0.1 }
sim:add { shape = ball, material = sim:material "water" }
local view = { width = 64, height = 64, style = "liquid", color = "speed" }
]]

---@param script string what follows the scene
---@param threads string?
---@return string output
---@return string messages
local function run(script, threads)
  local folder <close> = shell.folder()
  shell.write(folder / "scene.lua", SCENE .. script)
  local setup = ("mkdir %s; export MPMRT_DUMP_SHADERS=shaders MPMRT_COMPILER_THREADS=%s; "):format(
    folder / "shaders",
    threads or "2"
  )
  local status, output, messages = shell.run(setup .. shell.program_in(folder) .. "scene.lua")
  assert.equal(0, status, messages)
  return output, messages
end

describe("compiling", function()
  it("leaves alone the passes that a new force is not in", function()
    local output = run [[
      sim:step(40)
      sim:render("a.png", view)
      new_shaders()
      sim:force { kind = "wind" }
      print(new_shaders())
      sim:step(1)
      sim:render("a.png", view)
      print(new_shaders())
    ]]
    assert.equal("try_forces\nextrema g2p2g\n", output)
  end)

  it("leaves alone the passes that a collider's new shape is not in", function()
    local output = run [[
      sim:collider { shape = ball:translate { 0, -0.4 } }
      sim:compile()
      new_shaders()
      sim:collider { shape = mpm.box { min = { 0.7, 0 }, max = { 1, 0.3 } } }
      sim:compile()
      print(new_shaders())
    ]]
    assert.matches("contact", output)
    for _, pass in ipairs { "extrema", "g2p2g", "grid", "move", "shift" } do
      assert.not_matches(pass, output)
    end
  end)

  it("foresees the passes of MPM's substeps", function()
    local output = run [[
      sim:collider { shape = ball:translate { 0, -0.4 } }
      sim:compile()
      new_shaders()
      sim:step(40)
      print(new_shaders())
    ]]
    assert.equal("field reduce\n", output) -- with which the ledger opens
  end)

  it("foresees a picture's passes, and no others", function()
    for _, style in ipairs { "spheres", "liquid", "splats" } do
      local script = ([[
        sim:collider { shape = ball:translate { 0, -0.4 } }
        view.style = %q
        sim:compile()
        new_shaders()
      ]]):format(style)
      local used = run(script .. 'sim:render("a.png", view); print(new_shaders())')
      local requested = run(script .. "sim:compile(view); print(new_shaders())")
      assert.equal(used, requested)
    end
  end)

  it("gives the same bits and picture on other threads", function()
    local script = [[
      sim:step(40)
      sim:render("a.png", view)
      mpm.flush()
      print(sim:hash(), io.open("a.png"):read "a")
    ]]
    assert.equal(run(script, "0"), (run("sim:compile(view)\n" .. script, "3")))
  end)

  it("warns of a number of threads that it cannot use", function()
    local _, messages = run("sim:compile()", "many")
    assert.matches("MPMRT_COMPILER_THREADS must be from 0 to 12, so 'many' is ignored", messages)
  end)

  it("reports the error of a shader that was requested, at the user's line", function()
    local output = run [[
      sim:step()
      sim:compile(view)
      print(select(2, pcall(sim.force, sim, {
        glsl = "vecd acceleration(vecd x, vecd v, float t) {\n return y;\n}", origin = "own.glsl",
      })))
    ]]
    assert.matches("own.glsl:2: ", output)
  end)
end)
