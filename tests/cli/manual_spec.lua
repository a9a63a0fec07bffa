local shell = require "support.shell"

describe("the README's scene", function()
  it("runs", function()
    local folder <close> = shell.folder()
    local path =
      shell.write(folder / "scene.lua", shell.read("README.md"):match "```lua\n(.-)```")
    local status, output = shell.program(path .. " --frames 3")
    assert.equal(0, status)
    assert.matches("^{ 0%.%d+, 0%.%d+ }\n$", output)
  end)
end)
