local Project = require "support.project"

local SCENE = [[
local gain = 3
local function scaled(x) return gain * x end
local wind = mpm.sampled { min = 0, max = 1, size = 2, values = { 0, 0 } }
sim:force { acceleration = function(x) return { scaled(math.sin(x.y)) + wind(x.y), 0 } end }
sim.grid:kernel { when = "substep", update = function(node) node.velocity = 0.99 * node.velocity end }
sim:run { duration = 0.1, fps = 60, on_frame = function(frame)
  if frame == 1 then wind:write { 5, 7 } end
end }
print(sim:hash(), wind(0.5))
]]

describe("a traced scene", function()
  local project
  before_each(function() project = Project.new() end)
  after_each(function() local _ <close> = project end)

  it("resumes to the same bits, past a new comment, but not past an edit", function()
    local _, whole = project:run(SCENE, "--out whole")
    assert.matches("\t6.0\n$", whole)
    assert.equal(0, (project:run(SCENE, "--checkpoint 2 --frames 4")))
    for change, edit in pairs {
      ["gain of .* was 3 and is now 4"] = { "gain = 3", "gain = 4" },
      ["the code of .*scaled"] = { "gain %* x", "gain / x" },
      ["glsl of simulation kernel 1"] = { "0.99", "0.98" },
    } do
      local edited = SCENE:gsub(edit[1], edit[2])
      local status, _, messages = project:run(edited, "--checkpoint 2 --resume")
      assert.matches(change, messages)
      assert.equal(1, status)
    end
    local _, resumed, messages = project:run("-- moved\n" .. SCENE, "--checkpoint 2 --resume")
    assert.equal(whole, resumed, messages)
  end)

  it("runs in the sandbox, within its limits", function()
    assert.equal(select(2, project:run(SCENE)), select(2, project:run(SCENE, "--sandbox")))
    local classy = "local Class = { __index = { x = 1 } }\n"
      .. "sim:force(function(x) return x * setmetatable({}, Class).x end)"
    assert.equal(0, (project:run(classy, "--sandbox")))
    local endless = "while true do pcall(sim.force, sim, function() while true do end end) end"
    local _, _, messages = project:run(endless, "--sandbox --max-instructions 1e6")
    assert.matches("more than the sandbox's", messages)
  end)
end)
