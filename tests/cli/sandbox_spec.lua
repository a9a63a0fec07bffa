local shell = require "support.shell"

local SIM = [[
  local mpm = require "mpmrt"
  local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.125 }
  local water = sim:material "water"
  sim:add { positions = { { 0.5, 0.5 } }, material = water }
]]

describe("the sandbox", function()
  local folder
  before_each(function()
    folder = shell.folder()
    local links = "ln -s .. scene/up; ln -s .. out/up; ln -s ../new.csv out/dangling.csv; "
      .. "ln -s ../secret.xyz out/a.csv.part"
    -- Wine hides the host's links from a program.
    shell.run(("cd %s; mkdir scene scene2 out; %s"):format(folder.path, shell.wine and "" or links))
    for _, name in ipairs { "secret", "scene/points", "scene2/points" } do
      shell.write(folder / (name .. ".xyz"), "0.2 0.2\n")
    end
    shell.write(folder / "secret.lua", "return 1")
  end)
  after_each(function() local _ <close> = folder end)

  local function run(code, options)
    shell.write(folder / "scene/scene.lua", code)
    return shell.run(shell.program_in(folder) .. "--sandbox scene/scene.lua " .. (options or ""))
  end
  local function assert_runs(code, options)
    local status, _, messages = run(code, options)
    assert.equal(0, status, messages)
  end
  local function assert_stops(text, code, options)
    local status, _, messages = run(code, options)
    assert.matches(text, messages, 1, true)
    assert.equal(1, status)
  end
  local function assert_all_refused(text, calls)
    local code = SIM
    for _, call in ipairs(calls) do
      local check = "assert(tostring(select(2, pcall(function() %s end))):find(%q), %q)\n"
      code = code .. check:format(call, text, call)
    end
    assert_runs(code)
  end

  it("runs a scene with its modules, inputs, outputs and checkpoints", function()
    shell.write(folder / "scene/helper.lua", "return { has_os = os ~= nil }")
    local code = SIM
      .. [[
      assert(require("helper").has_os == false and dofile("helper.lua").has_os == false)
      sim:add { positions = "points.xyz", material = water }
      sim:export(mpm.output "a.csv")
      sim:save(mpm.output "deep/er/a.mpm")
      sim:restore(mpm.output "deep/er/a.mpm")
      sim:run { duration = mpm.params({ time = 1 }).time }]]
    assert_runs(code, "time=0.01 --export csv --checkpoint 1")
    assert.matches("\n2,", shell.read(folder / "out/frame_0001.csv"))
    assert.equal("0.2 0.2\n", shell.read(folder / "secret.xyz"))
  end)

  it("has no os, io, debug, native module or bytecode", function()
    shell.write(folder / "scene/compiled.lua", string.dump(function() end))
    assert_runs(SIM .. [[
      assert(not (os or io or debug or package or string.dump or _G.os or load "return os"()))
      for _, name in ipairs { "os", "io", "debug", "lfs", "mpmrt.core", "compiled", "up.secret" } do
        assert(not pcall(require, name), name)
      end
      assert(select(2, load("\27Lua", "b", "b")):find "binary chunk")
      assert(not (getmetatable "" or getmetatable(sim) or getmetatable(sim.gravity) or sim.grid.__index))
      string.format, table.concat = nil, nil
      assert(tostring(mpm.vector { 1, 2 }) == "{ 1, 2 }")]])
    assert_stops("binary chunk", string.dump(function() end))
  end)

  it("reads only beside the scene #linux", function()
    assert_all_refused("the sandbox reads only under", {
      'mpm.points { file = "../secret.xyz", radius = 1 }',
      'mpm.points { file = "../scene2/points.xyz", radius = 1 }',
      'mpm.mesh "up/secret.xyz"',
      'mpm.heightfield { min = { 0, 0 }, max = { 1, 1 }, heights = "/etc/passwd" }',
      'sim:add { positions = "../secret.xyz", material = water }',
      'sim:restore "../secret.xyz"',
      'mpm.kernel { file = "../secret.lua" }',
      'dofile "../secret.lua"',
    })
    shell.write(folder / "scene/a.gltf", "{}")
    assert_stops("the sandbox reads no glTF", 'require("mpmrt").mesh "a.gltf"')
  end)

  it("writes only under --out #linux", function()
    local calls =
      { 'sim:render "a.png"', 'sim:save "scene/a.mpm"', 'mpm.table({ "a" }):save "out2/a.csv"' }
    for _, path in ipairs { "../a.csv", "up/a.csv", "dangling.csv", "none/../../a.csv" } do
      calls[#calls + 1] = ("sim:export(mpm.output %q)"):format(path)
    end
    assert_all_refused("the sandbox writes only under", calls)
    assert.equal(
      "out\nscene\nscene2\nsecret.lua\nsecret.xyz\n",
      (select(2, shell.run("ls " .. folder.path)))
    )
    assert_stops(
      "cannot plot",
      SIM .. 'local t = mpm.table { "a", "b" } t:add { 1, 2 } t:plot(mpm.output "a.png")'
    )
  end)

  it("ends a script that runs on, whatever it catches", function()
    local LOOP = "function() while true do end end"
    for _, code in ipairs {
      "while true do end",
      ("while true do pcall(%s) end"):format(LOOP),
      ("while true do xpcall(%s, %s) end"):format(LOOP, LOOP),
      ("while true do coroutine.resume(coroutine.create(%s)) end"):format(LOOP),
      'load("while true do end", "=mpmrt:own")()',
      "local function f(n) for _ = 1, n do coroutine.wrap(f)(n - 1) end end f(20)",
    } do
      assert_stops("more than the sandbox's 1000000 instructions", code, "--max-instructions 1e6")
    end
    assert_stops("allows no __gc", ("setmetatable({}, { __gc = %s })"):format(LOOP))
  end)

  it("ends one that takes too much memory, but not one that lets it go", function()
    local LIMIT, ARRAY = "--max-memory 20", 'require("mpmrt").array("double", 1e6)'
    assert_stops(
      "--max-memory",
      'local t = {} for i = 1, 30 do t[i] = ("x"):rep(1e6 + i) end',
      LIMIT
    )
    assert_stops(
      "the sandbox's 20 MB",
      "local t = {} for i = 1, 3 do t[i] = " .. ARRAY .. " end",
      LIMIT
    )
    assert_runs('for i = 1, 99 do local _, _ = ("x"):rep(1e6), ' .. ARRAY .. " end", LIMIT)
  end)

  it("holds in each case of a sweep", function()
    shell.write(
      folder / "scene/scene.lua",
      'local mpm = require "mpmrt" mpm.params { a = 1 } mpm.report { os = type(os) }'
    )
    shell.run(shell.program_in(folder) .. "sweep scene/scene.lua a=1 --sandbox")
    assert.equal("a,status,message,os\n1,ok,,nil\n", shell.read(folder / "out/sweep.csv"))
  end)

  it("is not promised where it does not hold", function()
    assert.equal(2, (run("", "-i")))
    assert.equal(2, (shell.code("", "--max-memory 9")))
  end)
end)
