-- A Qt or GTK host takes the user's locale, whose decimal sign may be a comma.
local shell = require "support.shell"

local STUDY = [[
  assert(os.setlocale(locale))
  local mpm = require "mpmrt"
  local function write(name, text) assert(io.open(name, "w")):write(text):close() end
  write("drops.xyz", "0.25 0.75 0.5\n0.625 0.5 0.125\n")
  write("wedge.obj", "v 0.1 0.1 0.1\nv 0.6 0.1 0.1\nv 0.1 0.4 0.1\nv 0.1 0.1 0.6\n"
    .. "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")

  local sim = mpm.simulation { domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }, dx = 0.125 }
  local snow = sim:material { "snow", density = 412.5 }
  sim:add { shape = mpm.mesh "wedge.obj", material = snow }
  sim:add { shape = mpm.points { file = "drops.xyz", radius = 0.1 }, material = snow }
  sim:force { acceleration = function(x) return { 0.25 * x.y, 1.5e-3, 0 } end }
  mpm.kernel { source = "void main() { float x = K; }", defines = { K = 0.5 } }
  sim:step(2)
  for _, kind in ipairs { "pvd", "csv", "ply" } do sim:export("state." .. kind) end
  sim:render("state.png", { width = 200, height = 160, color = "speed" })
  sim:save "state.mpm"
  sim:restore "state.mpm"
  os.remove "state.mpm"

  local heights = mpm.table { "time", "height" }
  heights:add { sim.time, sim:totals().center_of_mass.y }
  heights:add { 0.5, 0.25 }
  heights:save "heights.csv"
  heights:plot "heights.svg"
  print(heights, sim:totals().center_of_mass, sim:hash())
  print(pcall(sim.material, sim, { "snow", density = -0.5 }))
  print(pcall(sim.run, sim, { duration = -0.5 }))
  assert(os.setlocale() == locale, "the host's locale has changed")
]]

describe("a host whose locale has a decimal comma #tools #linux", function()
  it("reads, writes and says the same as any other", function()
    local folder <close> = shell.folder()
    assert.equal(0, (shell.run("localedef -i de_DE -f ISO-8859-1 " .. folder / "de_DE")))
    shell.write(folder / "study.lua", STUDY)
    local function study(locale)
      local command = [[export LUA_CPATH="$PWD/build/?.so" LOCPATH=%s; cd $LOCPATH
        mkdir in_%s; cd in_%s; lua5.4 -e "locale = '%s'" ../study.lua]]
      return { shell.run(command:format(folder.path, locale, locale, locale)) }
    end
    local expected = study "C"
    assert.equal(0, expected[1], expected[3])
    assert.matches("%-0%.5.*%-0%.5", expected[2])
    assert.same(expected, study "de_DE")
    assert.same({ 0, "", "" }, { shell.run(("cd %s; diff -r in_C in_de_DE"):format(folder.path)) })
  end)
end)
