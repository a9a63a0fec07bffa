local shell = require "support.shell"

describe("the README's scene", function()
  it("runs", function()
    local folder <close> = shell.folder()
    local path = shell.write(folder / "scene.lua", shell.read("README.md"):match "```lua\n(.-)```")
    local status, output = shell.program(path .. " --frames 3")
    assert.equal(0, status)
    assert.matches("^{ 0%.%d+, 0%.%d+ }\n$", output)
  end)
end)

describe("the tutorial on", function()
  local manual = shell.read "docs/tutorials.md"

  -- Saves a section's files, and runs its command.
  local function follow(folder, heading)
    local section = (manual .. "\n## "):match("\n## " .. heading .. "\n(.-)\n## ")
    for text in section:gmatch "```%a+\n([-/][-/] .-)```" do
      shell.write(folder / text:match "^.. (%S+)", text)
    end
    local command = shell.program_in(folder) .. section:match "```sh\nmpmrt ([^\n]*)"
    local status, output, messages = shell.run(command)
    assert.equal(0, status, output .. messages)
    return output
  end

  it("a first scene leaves the ball afloat and downwind", function()
    local folder <close> = shell.folder()
    follow(folder, "A first scene")
    local x, y = shell.read(folder / "out/ball.csv"):match "\n1[.0]*,(.-),(.-)\n$"
    assert.is_true(tonumber(x) > 0.33 and tonumber(y) > 0.28)
    assert.matches("^\137PNG", shell.read(folder / "out/frame_0030.png"))
  end)

  it("a blend study measures what it predicts", function()
    local folder <close> = shell.folder()
    follow(folder, "A blend study with a sweep")
    local cases = 0
    for kept, predicted in shell.read(folder / "study/sweep.csv"):gmatch ",ok,,(.-),(.-)\n" do
      assert.near(tonumber(predicted), tonumber(kept), 0.03)
      cases = cases + 1
    end
    assert.equal(6, cases)
  end)

  it("a new material passes its spec", function()
    local folder <close> = shell.folder()
    assert.matches("2 successes /", follow(folder, "A new material"))
  end)
end)

for name, count in pairs { glsl = 3, materials = 3, pictures = 1, exports = 1, solvers = 2 } do
  local page = "docs/" .. name .. ".md"
  describe(page, function()
    it("has examples that run", function()
      local examples = 0
      for code in shell.read(page):gmatch "```lua\n(.-)```" do
        local folder <close> = shell.folder()
        local status, _, messages = shell.code(code, "--out " .. folder.path)
        assert.equal(0, status, messages)
        examples = examples + 1
      end
      assert.equal(count, examples)
    end)
  end)
end
