local mpm = require "mpmrt"
local refuses = require "support.refuses"
local shell = require "support.shell"

-- make sanitize runs far more of these.
describe("the C API #tools #linux", function()
  local function run(command)
    local folder <close> = shell.folder()
    local status, output, messages = shell.run("build/hosts/" .. command:format(folder.path))
    assert.equal(0, status, messages)
    return output
  end

  it("survives random calls", function()
    assert.matches("^400 calls", run "random_calls %s 400")
  end)

  it("goes on after allocations that fail", function()
    local counts = run "failures mpm %s 211 7"
    assert.matches("%d%d failures on the host\n%d%d failures on the GPU", counts)
  end)
end)

describe("a simulation that has run out of GPU memory", function()
  it("still steps and saves", function()
    local folder <close> = shell.folder()
    local sim <close> = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 1e-5 }
    local water = sim:material { model = "dust" }
    sim:add { positions = { { 0.5, 0.5 } }, material = water }
    local before = sim:hash()
    refuses("GPU memory", function()
      sim:add { shape = mpm.box { min = { 0, 0 }, max = { 1, 1 } }, material = water }
    end)
    refuses("GPU memory", function() mpm.buffer("vec4", 1 << 28) end)
    assert.equal(before, sim:hash())
    sim:step(2)
    sim:save(folder / "after.mpm")
    local saved = sim:hash()
    sim:step()
    sim:restore(folder / "after.mpm")
    assert.same({ saved, 2 }, { sim:hash(), sim.steps })
  end)
end)
