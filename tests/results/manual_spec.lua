local shell = require "support.shell"

describe("the manual's example of", function()
  local manual = shell.read "docs/results.md"

  local function run(folder, heading, arguments)
    shell.write(folder / "scene.lua", manual:match("## " .. heading .. "\n.-```lua\n(.-)```"))
    local status, output, messages = shell.run(shell.program_in(folder) .. arguments)
    assert.equal(0, status, output .. messages)
    return output
  end

  it("a table prints, saves and plots #tools #linux", function()
    local folder <close> = shell.folder()
    assert.matches("\n 0.3 +0%.4%d+ +0.45855\n$", run(folder, "Tables", "scene.lua"))
    assert.matches("^time,measured,predicted\n0.05,", shell.read(folder / "out/fall.csv"))
    assert.matches("^\137PNG", shell.read(folder / "out/fall.png"))
  end)

  it("a plot is drawn #tools #linux", function()
    local folder <close> = shell.folder()
    run(folder, "Plots", "scene.lua")
    local _, text = shell.run(("pdftotext %s -"):format(folder / "out/study.pdf"))
    assert.matches("wall time (s)", text, 1, true)
  end)

  it("a sweep runs", function()
    local folder <close> = shell.folder()
    run(folder, "Reports", manual:match "\nmpmrt (sweep [^\n]*)")
    -- 8 by 12 cells of 4 particles.
    assert.matches("\n0.05,jelly,ok,,[%d.,]+,384\n$", shell.read(folder / "study/sweep.csv"))
  end)

  it("a spec passes", function()
    local folder <close> = shell.folder()
    assert.matches("1 success /", run(folder, "Assertions", "test scene.lua"))
  end)
end)
