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
    assert.matches("3 successes /", follow(folder, "A new material"))
  end)

  it("the same material in GLSL relaxes to 1/e", function()
    local folder <close> = shell.folder()
    assert.equal("0.37\n", follow(folder, "The same material in GLSL"))
  end)
end)

-- Specs beside the code run the examples of the pages that are not named here.
local PAGES = [[air checkpoints exports fracture glsl heat lua magnetism materials nets pictures
  solvers tracing]]
local FRAGMENTS_NEED = [[
  local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } }
  sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "water" }
]]

for name in PAGES:gmatch "%S+" do
  local page = "docs/" .. name .. ".md"
  it(page .. " has examples that run", function()
    assert.matches("```lua", shell.read(page))
    for code in shell.read(page):gmatch "```lua\n(.-)```" do
      local folder <close> = shell.folder()
      code = code:find "require" and code or FRAGMENTS_NEED .. code
      local status, _, messages = shell.code(code, "--out " .. folder.path)
      assert.equal(0, status, messages)
    end
  end)
end

describe("the manual", function()
  local function glsl_of(name)
    return shell.read("docs/" .. name .. ".md"):match "```glsl\n(.-)```"
  end

  it("has a force that swings a particle, and a shape that holds some", function()
    local mpm = require "mpmrt"
    local square = { min = { -1, -1 }, max = { 1, 1 } }
    local sim <close> = mpm.simulation { domain = square, dx = 0.05, gravity = { 0, 0 }, dt = 1e-3 }
    local ball = mpm.sdf { glsl = glsl_of "shapes", min = square.min, max = square.max }
    sim:add { shape = ball, material = sim:material { model = "dust", density = 1 } }
    assert.near(math.pi * 0.2 ^ 2, sim:totals().mass, 0.01)
    sim:force { glsl = glsl_of "developing", center = { 0.5, 0 }, frequency = 10 }
    sim:advance(0.1)
    assert.near(0.5 * (1 - math.cos(1)), sim:totals().center_of_mass.x, 0.005)
  end)

  it("has commands for checkpoints and the sandbox that run", function()
    for _, name in ipairs { "checkpoints", "sandbox" } do
      local folder <close> = shell.folder()
      shell.write(
        folder / "scene.lua",
        'local mpm = require "mpmrt"' .. FRAGMENTS_NEED .. "sim:run { duration = 0.01 }"
      )
      local command = shell.read("docs/" .. name .. ".md"):match "```sh\n(.-)\n"
      local status, _, messages =
        shell.run(shell.program_in(folder) .. "--version; " .. command:gsub("mpmrt", '"$program"'))
      assert.equal(0, status, messages)
    end
  end)

  it(
    "has a reference that is up to date #tools #linux",
    function()
      assert.equal(
        shell.read "docs/reference.md",
        (select(2, shell.run "lua5.4 tools/reference.lua"))
      )
    end
  )

  it("has no link that leads nowhere", function()
    for page in select(2, shell.run "ls README.md docs/*.md"):gmatch "%S+" do
      for file, heading in shell.read(page):gmatch "%]%(([%w_./-]*)#?([%w_-]*)%)" do
        local path = file == "" and page or (page:match "^.*/" or "") .. file
        assert(require("lfs").attributes(path))
        local anchors = (shell.read(path) or ""):lower():gsub("[^%w_ #\n-]", ""):gsub(" ", "-")
        assert.is_truthy(
          heading == "" or anchors:find("#-" .. heading .. "\n", 1, true),
          page .. ": " .. heading
        )
      end
    end
  end)
end)
