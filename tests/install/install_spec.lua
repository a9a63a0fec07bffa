local shell = require "support.shell"

local function succeed(command)
  local status, output, messages = shell.run(command)
  assert.equal(0, status, output .. messages)
  return output
end

local MAKE = "MAKEFLAGS= make -s "

describe("an installation #tools #linux", function()
  local folder
  local function installed(command)
    local setting =
      "cd %s; export PATH=$PWD/prefix/bin:$PATH PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig; "
    return succeed(
      setting:format(folder.path) .. "examples=prefix/share/doc/mpmrt/examples; " .. command
    )
  end
  lazy_setup(function()
    folder = shell.folder()
    succeed(MAKE .. "install PREFIX=" .. folder / "prefix")
  end)
  lazy_teardown(function() local _ <close> = folder end)

  it("runs a bundled scene, and finds its MPI module", function()
    installed "mpmrt dam_break_2d quality=low --duration 1e-4"
    shell.write(folder / "a.lua", 'require("mpmrt").params { a = 1 }')
    installed(shell.mpirun .. "-n 2 mpmrt sweep a.lua a=1,2")
    assert.equal("a,status,message\n1,ok,\n2,ok,\n", shell.read(folder / "out/sweep.csv"))
  end)

  it("has libraries with a soname, which export only the API", function()
    assert.matches("soname: %[libmpmrt.so.0%]", installed "readelf -d prefix/lib/libmpmrt.so")
    local names =
      installed "nm -gj --defined-only prefix/lib/*.a; nm -Dj --defined-only prefix/lib/*.so"
    for name in names:gmatch "%f[^\n%z]([%w_]+)\n" do
      assert.is_truthy(name:find "^mpmrt_" or name:find "^luaopen_", name)
    end
    local headers = installed "cat prefix/include/mpmrt.h prefix/include/mpmrt_ui.h"
    for name in headers:gmatch "\nMPMRT_API [^(]-(mpmrt_[%w_]+)%(" do
      assert.equal(4, select(2, names:gsub("%f[%w_]" .. name .. "\n", "")), name)
    end
  end)

  for way, command in pairs {
    ["as C"] = "cc $examples/headless.c $(pkg-config --cflags --libs mpmrt)",
    ["as C++"] = "c++ -x c++ $examples/headless.c $(pkg-config --cflags --libs mpmrt)",
    ["statically"] = "cc $examples/headless.c $(pkg-config --static --cflags --libs mpmrt"
      .. " | sed s/-lmpmrt/-l:libmpmrt.a/)",
  } do
    it("builds the headless example " .. way, function()
      local front =
        installed(command .. " && ./a.out"):match "0.3 s the front of 512 particles is at (%S+)"
      -- Martin and Moyce measured 2.45 widths then, on a floor with friction.
      local share = tonumber(front) / (2.45 * 0.4)
      assert.is_true(share > 0.95 and share < 1.2)
    end)
  end

  it("builds the example with a window, which draws the column", function()
    installed "cc $examples/window.c $(pkg-config --cflags --libs mpmrt-lua glfw3 opengl)"
    installed "xvfb-run -a ./a.out $examples/scene.lua 2 picture.ppm"
    local _, _, pixel = shell.picture(folder / "picture.ppm")
    assert.is_true(pixel(100, 300) < 50 and pixel(100, 60) == 255 and pixel(400, 300) == 255)
  end)

  it("runs the Python example", function()
    local search = "LD_LIBRARY_PATH=prefix/lib:$LD_LIBRARY_PATH " -- the driver may be there
    local output = installed(search .. "/usr/bin/python3 $examples/positions.py")
    assert.near(9.81 * 0.2 ^ 2 / 2, tonumber(output:match "fell (%S+)"), 0.003)
  end)

  it("has a man page with every option", function()
    local page = installed "groff -man -ww -Tascii -P-cbou prefix/share/man/man1/mpmrt.1 2>&1"
    assert.not_matches("warning:", page)
    for option in installed("mpmrt --help"):gmatch "%-%-%l[%l-]*" do
      assert.matches(option, page, 1, true)
    end
  end)
end)

describe("packaging #tools #linux", function()
  it("stages under DESTDIR, and uninstalls all that it installed", function()
    local folder <close> = shell.folder()
    local where = " PREFIX=/usr DESTDIR=" .. shell.quote(folder / "a stage")
    succeed(MAKE .. "install" .. where)
    assert.matches("^prefix=/usr\n", shell.read(folder / "a stage/usr/lib/pkgconfig/mpmrt.pc"))
    succeed(MAKE .. "uninstall" .. where)
    assert.equal("", succeed(("find %s ! -type d"):format(folder.path)))
  end)

  it("makes a rock of this version, which a stock Lua loads", function()
    local folder <close> = shell.folder()
    local version = require("mpmrt").version
    succeed(
      ("MAKEFLAGS= luarocks --lua-version 5.4 --tree %s make mpmrt-%s-1.rockspec"):format(
        folder.path,
        version
      )
    )
    local command =
      [[cd /; LUA_CPATH='%s/lib/lua/5.4/?.so' lua5.4 -e 'print(require "mpmrt".version)']]
    assert.equal(version .. "\n", succeed(command:format(folder.path)))
  end)
end)
