local mpm = require "mpmrt"
local shell = require "support.shell"

local SCENE = [[
local mpm = require "mpmrt"
local p = mpm.params { dx = 0.1, size = 1, name = "a", tilt = { 0, -1 }, loud = false }
local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = p.dx }
sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "jelly" }
local frames = 0
sim:run { duration = 0.1, fps = 25, on_frame = function() frames = frames + 1 end }
print(frames, sim.time, p.size, p.name, p.tilt[1], p.loud, ...)
]]

local function run_scene(arguments, text)
  local folder <close> = shell.folder()
  return shell.program(shell.write(folder / "scene.lua", text or SCENE) .. " " .. arguments)
end

local function assert_fails(expected_status, pattern, status, _, messages)
  assert.matches(pattern, messages)
  assert.equal(expected_status, status)
end

describe("a scene", function()
  it("prints results to standard output, and progress to standard error", function()
    local status, output, messages = run_scene ""
    assert.same({ 0, "3\t0.1\t1\ta\t0\tfalse\n" }, { status, output })
    assert.matches("100%%.* left", messages)
    assert.equal("", select(3, run_scene "--quiet"))
  end)

  it("takes parameters by the type of their defaults, and arguments after --", function()
    local _, output = run_scene "size=0.5 name=12 tilt=2,3 loud=true -- --frames x=1"
    assert.equal("3\t0.1\t0.5\t12\t2\ttrue\t--frames\tx=1\n", output)
  end)

  it("may begin with #!, whatever ends its lines", function()
    for _, ending in ipairs { "\n", "\r\n", "\r" } do
      local text = ("\xEF\xBB\xBF#!/usr/bin/env mpmrt\nerror 'here'\n"):gsub("\n", ending)
      assert_fails(1, "scene.lua:2: here", run_scene("", text))
      assert_fails(1, "scene.lua:2: here", run_scene("--sandbox", text))
    end
  end)

  it("obeys --duration and --frames", function()
    assert.matches("^5\t0.2\t", (select(2, run_scene "--duration 0.2")))
    assert.matches("^4\t0.16\t", (select(2, run_scene "--frames=4")))
    assert.matches("^1\t0.04\t", (select(2, run_scene "--frames 1 --duration 9")))
  end)

  it("exports each frame into a new folder", function()
    local folder <close> = shell.folder()
    local _, _, messages = run_scene("--frames 2 --export png --out " .. folder / "a/b")
    assert.equal(
      "frame_0001.png\nframe_0002.png\n",
      (select(2, shell.run("ls " .. folder / "a/b")))
    )
    assert.matches("2 frames to " .. folder / "a/b", messages, 1, true)
  end)

  it(
    "prints a profile",
    function() assert.matches("\nparticles +[%d.]+", (select(2, run_scene "--profile"))) end
  )

  it(
    "reads the same with a byte order mark and Windows line ends",
    function()
      assert.equal(
        select(2, run_scene ""),
        (select(2, run_scene("", "\u{FEFF}" .. SCENE:gsub("\n", "\r\n"))))
      )
    end
  )

  it("finds modules beside itself", function()
    local folder <close> = shell.folder()
    shell.write(folder / "answer.lua", "return 42")
    assert.equal(
      "42\n",
      (select(2, shell.program(shell.write(folder / "a.lua", "print((require 'answer'))"))))
    )
  end)
end)

describe("the exit status", function()
  it("is 1 for an error in the script", function()
    assert_fails(1, "scene.lua:3: dx must be", run_scene "dx=-1")
    assert_fails(1, "scene.lua:1: ", run_scene("", "x = = 1"))
  end)

  it("is 2 for a mistake on the command line", function()
    assert_fails(2, "did you mean 'size'", run_scene "sise=2")
    assert_fails(2, "size must be a finite number, but is '0,5'", run_scene "size=0,5")
    assert_fails(2, "the script takes none", run_scene("x=2", "return"))
    assert_fails(2, "%-%-frames", run_scene "--frams 2")
    assert_fails(2, "whole number", run_scene "--frames 1.5")
    assert_fails(2, "export format 'jpg'", run_scene "--export jpg")
    assert_fails(2, "did you mean 'dam_break'", shell.program "dam_brake")
    assert_fails(2, "cannot read missing.lua", shell.program "missing.lua")
    assert_fails(2, "give a scene", shell.program "")
  end)

  it("is 3 without a driver #linux", function()
    local no_driver = "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null "
    assert_fails(3, "apt%-get install", shell.run(no_driver .. shell.mpmrt .. " dam_break"))
    assert_fails(3, "no device 60", shell.program "--device 60 info")
  end)

  it("is 3 with too old an OpenGL, as macOS has", function()
    if not mpm.info().software then return pending "only Mesa can feign another version" end
    local command = "MESA_GL_VERSION_OVERRIDE=4.1 " .. shell.mpmrt .. " dam_break"
    assert_fails(3, "offers OpenGL 4%.1.* needs OpenGL 4%.3%. Install", shell.run(command))
  end)

  for name, endless in pairs {
    ["a substep"] = "sim:advance(1e6)",
    ["the frame loop"] = "sim:run { duration = 1e6 }",
    ["a script that catches errors"] = "while true do pcall(sim.step, sim) end",
  } do
    it("is 130 after Ctrl-C in " .. name, function()
      local folder <close> = shell.folder()
      local ready = ("sim:step() io.open(%q, 'w'):close() "):format(folder / "ready")
      local path =
        shell.write(folder / "scene.lua", SCENE:match "^(.*)local frames" .. ready .. endless)
      local command =
        "%s %s & while [ ! -e %s ]; do sleep 0.1; done; sleep 0.2; kill -INT $!; wait $!"
      assert_fails(
        130,
        "mpmrt: interrupted\n$",
        shell.run(command:format(shell.mpmrt, path, folder / "ready"))
      )
    end)
  end
end)

describe("the commands", function()
  it("--help, --version, info and -e print to standard output", function()
    assert.matches("%-%-headless", (select(2, shell.program "--help")))
    assert.same({ 0, "mpmrt " .. mpm.version .. "\n", "" }, { shell.program "--version" })
    assert.matches(mpm.info().renderer, select(2, shell.program "--device 0 info"), 1, true)
    assert.same({ 0, "3\n", "" }, { shell.code "print(#mpm.array('int', 3))" })
  end)

  it("test fails if a spec does, or if none runs", function()
    local folder <close> = shell.folder()
    shell.write(
      folder / "a_spec.lua",
      [[
      it("good", function() assert(require "mpmrt".box) end)
      it("bad", function() assert(false) end)]]
    )
    assert.equal(0, (shell.program("test --filter good " .. folder.path)))
    assert.equal(1, (shell.program("test " .. folder.path)))
    assert_fails(1, "no test matched", shell.program("test --filter other " .. folder.path))
  end)

  for name in select(2, shell.program "list"):gmatch "%f[^\n%z]([%w_]+) " do
    local tag = name:find "^dam_break" and "" or " #slow" -- each compiles shaders of its own
    it(("the bundled scene %s draws a frame%s"):format(name, tag), function()
      local folder <close> = shell.folder()
      local options = " quality=low --duration 1e-5 --export png --out " .. folder.path
      assert.equal(0, (shell.program(name .. options)))
      assert.matches("^\137PNG", shell.read(folder / "frame_0001.png"))
    end)
  end
end)
