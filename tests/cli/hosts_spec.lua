local shell = require "support.shell"

describe("other hosts #tools #linux", function()
  it(
    "a C program runs two runtimes, and the library prints nothing",
    function() assert.same({ 0, "", "" }, { shell.run "build/hosts/host" }) end
  )

  it(
    "a host that lends its context gets it back as it was",
    function() assert.same({ 0, "", "" }, { shell.run "build/hosts/lending" }) end
  )

  it("a host writes its own files within the runtime's confinement", function()
    local folder <close> = shell.folder()
    assert.same({ 0, "", "" }, { shell.run("build/hosts/files " .. folder.path) })
  end)

  it("a host adds widgets to the runtime's window, and is refused bad ones", function()
    local status, _, messages = shell.run "xvfb-run -a build/hosts/window"
    assert.equal(0, status, messages)
  end)

  it("a stock Lua runs a scene", function()
    local code = [[
      local mpm = require "mpmrt"
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } }
      sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "water" }
      sim:run { duration = 0.1 }
      print(("%.3f"):format(sim:totals().momentum.y / sim:totals().mass))]]
    local status, output = shell.run("LUA_CPATH='build/?.so' lua5.4 -e " .. shell.quote(code))
    assert.same({ 0, "-0.981\n" }, { status, output })
  end)

  it("a stock Lua has the assertions, or says what to install", function()
    local code = 'require("mpmrt.spec").vector_near({ 0, 0 }, { 3, 4 }, 1)'
    local command = "LUA_CPATH='build/?.so' lua5.4 -e " .. shell.quote(code)
    assert.matches(":1: expected { 0, 0 }, got { 3, 4 }: 5 apart", (select(3, shell.run(command))))
    assert.matches("install lua%-busted", (select(3, shell.run("LUA_PATH= " .. command))))
  end)

  it("the libraries do not need libedit", function()
    local _, needed = shell.run "readelf -d build/mpmrt.so build/libmpmrt.so"
    assert.matches("libpng", needed)
    assert.not_matches("libedit", needed)
  end)
end)

describe("a user's own suite", function()
  local SPEC = [[
    require "mpmrt.spec"
    local mpm = require "mpmrt"
    it("falls", function()
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1 }
      sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "water" }
      assert.conserves(sim, { mass = 0 }, function() sim:advance(0.1) end)
      assert.array_near({ { 0, -0.981 } }, sim:read "velocity", 1e-4)
    end)
    it("is wrong", function() assert.vector_near({ 0, 0 }, { 0, 2 }, 1) end)]]

  local function assert_runs(make_command)
    local folder <close> = shell.folder()
    shell.run("mkdir -p " .. folder / "their/spec")
    for _, name in ipairs { "a", "b" } do
      shell.write(folder / ("their/spec/%s_spec.lua"):format(name), SPEC)
    end
    local status, output = shell.run(make_command(folder) .. "their/spec")
    assert.matches("2 successes / 2 failures / 0 errors", output)
    assert.matches("their/spec.b_spec.lua:9: expected { 0, 0 }, got { 0, 2 }", output)
    assert.equal(1, status)
  end

  it("runs in mpmrt test from another folder", function()
    assert_runs(function(folder) return shell.program_in(folder) .. "test " end)
  end)

  it("runs in a stock busted #tools #linux", function()
    local command = 'export LUA_CPATH="$PWD/build/?.so;;"; cd %s; lua5.4 "$(command -v busted)" '
    assert_runs(function(folder) return command:format(folder.path) end)
  end)
end)
