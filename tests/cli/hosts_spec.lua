local shell = require "support.shell"

describe("other hosts #tools", function()
  it(
    "a C program runs two runtimes, and the library prints nothing",
    function() assert.same({ 0, "", "" }, { shell.run "build/hosts/host" }) end
  )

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
end)
