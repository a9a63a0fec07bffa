-- What only Windows has. These run under Wine, whose drive Z: is the host's root.
local shell = require "support.shell"
local Project = require "support.project"

if not shell.wine then return end

local function on_drive(path) return "Z:" .. path:gsub("/", "\\") end

describe("on Windows", function()
  local project
  before_each(function() project = Project.new() end)
  after_each(function() local _ <close> = project end)

  it("paths may have drive letters, backslashes and any Unicode", function()
    project:write("сцена 砂/点.xyz", "0.25 0.5\n0.75 0.5\n")
    project:write("сцена 砂/größe.lua", "return 0.1")
    project:write("сцена 砂/🌊.lua", Project.SIM .. [[
      local shape = mpm.points { file = ".\\点.xyz", radius = require "größe" }
      sim:add { shape = shape, material = sim:material "jelly" }
      sim:run { duration = 0.02, fps = 50 }
      sim:save(mpm.output "保存\\é.mpm")
      local hash = sim:hash()
      sim:step()
      sim:restore(mpm.output "保存/é.mpm")
      print(sim:hash() == hash, ...)]])
    local scene = shell.quote(on_drive(project.folder / "сцена 砂/🌊.lua"))
    local out = shell.quote(on_drive(project.folder / "вывод"))
    local arguments = ("%s --quiet --export csv --out %s -- 'ü \"x\"\\'"):format(scene, out)
    assert.same({ 0, 'true\tü "x"\\\n', "" }, { project:program(arguments) })
    assert.equal("é.mpm", project:list "вывод/保存")
    assert.matches("_0001%.csv", project:list "вывод")
  end)

  it("a sweep runs cases at once, and records those that fail", function()
    project:write("scene.lua", [[
      local mpm = require "mpmrt"
      local p = mpm.params { a = 1, name = "" }
      if p.a == 2 then os.exit(7) end
      mpm.table { "a" }:save(mpm.output "a.csv")
      mpm.report { twice = 2 * p.a }]])
    assert.equal(1, (project:program "sweep scene.lua a=1:3:1 'name=é?*' --jobs 2 --out 'a\\б'"))
    local rows = "1,é?*,ok,,2\n2,é?*,failed,exited with status 7,\n3,é?*,ok,,6\n"
    assert.equal("a,name,status,message,twice\n" .. rows, project:read "a/б/sweep.csv")
  end)

  it("a folder that one run writes into is refused to another", function()
    project:write("scene.lua", Project.SIM .. [[
      sim:run { duration = 0.02 }
      if not ... then os.execute(os.getenv "WINDOWS_FOLDER":gsub("/", "\\")
        .. "\\mpmrt.exe scene.lua --export csv -- other") end]])
    local _, _, messages = project:program "scene.lua --quiet --export csv"
    assert.matches("another mpmrt is writing into out", messages)
  end)

  it("the sandbox holds, however a path is spelled", function()
    project:write("secret.xyz", "0.5 0.5\n")
    project:write("in/own.xyz", "0.5 0.5\n")
    project:write("in/scene.lua", [[
      local mpm = require "mpmrt"
      for _, path in ipairs { ... } do print((pcall(mpm.points, { file = path, radius = 1 }))) end
      for _, path in ipairs { "out\\..\\a.csv", "C:\\a.csv", "C:a.csv", "out\\b\\a.csv" } do
        local t = mpm.table { "a" }
        print((pcall(t.save, t, path)))
      end]])
    local secret = on_drive(project.folder / "secret.xyz")
    local paths = ("'.\\own.xyz' '..\\secret.xyz' '%s' '\\\\?\\%s'"):format(secret, secret)
    local _, output = project:program("--sandbox in/scene.lua -- " .. paths)
    assert.equal("true\n" .. ("false\n"):rep(6) .. "true\n", output)
  end)

  it("a stock Lua loads the module, and a C program the DLL", function()
    project:write("scene.lua", Project.SIM .. "sim:step(3) io.write(sim:hash())")
    local _, hash = project:program "scene.lua"
    local wine = "export DISPLAY=$WINE_DISPLAY MPMRT_HEADLESS=1 WINEPATH=$WINDOWS_FOLDER; wine "
    assert.same({ 0, hash, "" }, { project:shell(wine .. "$WINDOWS_FOLDER/lua54.exe scene.lua") })
    local build = "x86_64-w64-mingw32-gcc-posix -I$WINDOWS_FOLDER/include -L$WINDOWS_FOLDER/lib "
      .. "$WINDOWS_FOLDER/examples/headless.c -lmpmrt -o a.exe; "
    local status, _, messages = project:shell(build .. wine .. "a.exe")
    assert.same({ 0, "" }, { status, messages })
  end)
end)
