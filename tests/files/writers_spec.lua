local shell = require "support.shell"

describe("a path that several processes write at once", function()
  it("fails none of them, and ends as the whole file of one", function()
    local folder <close> = shell.folder()
    shell.write(
      folder / "scene.lua",
      [[local mpm = require "mpmrt"
      local t = mpm.table { "a" }
      t:add { tostring(arg[1]):rep(100000) }
      for _ = 1, 100 do t:save "same.csv" end]]
    )
    shell.write(folder / "same.csv.part", "left by a process that was killed")
    local others = '-- 1 & "$program" scene.lua -- 2 & "$program" scene.lua -- 3; wait; ls'
    local result = { shell.run(shell.program_in(folder) .. "scene.lua " .. others) }
    assert.same({ 0, "same.csv\nscene.lua\n", "" }, result)
    local text = shell.read(folder / "same.csv")
    assert.is_true(text == "a\n" .. text:sub(3, 3):rep(100000) .. "\n")
  end)
end)
