local shell = require "support.shell"

-- Each case notes its run, and does what the file "act" says.
local SCENE = [[
local mpm = require "mpmrt"
local p = mpm.params { a = 1 }
io.open("runs", "a"):write(p.a, "\n"):close()
print("case", p.a)
mpm.report { ["of_" .. p.a % 3] = p.a }
local function await(condition)
  assert(os.execute(("timeout 60 sh -c 'until %s; do sleep 0.02; done'"):format(condition)))
end
loadfile("act", "t", setmetatable({ p = p, mpm = mpm, await = await }, { __index = _G }))()
if p.a == 2 then error("unstable", 0) end
if p.a == 3 then os.execute "kill -SEGV $PPID" end
mpm.table { "a" }:save(mpm.output "a.csv")
print("done", p.a)
]]
local FIRST_ENDS_LAST = "if p.a == 1 then await 'grep -qs ^6, out/sweep.csv' end"

describe("a sweep with --jobs #linux", function()
  local folder, serial
  local function sweep(arguments, act, launcher)
    shell.write(folder / "act", act or "")
    local command = "ulimit -c 0; program=$(realpath %s); cd %s; rm -f runs; "
      .. '%s "$program" sweep scene.lua %s; exit $?'
    return shell.run(command:format(shell.mpmrt, folder.path, launcher or "", arguments))
  end
  local function runs() return (select(2, shell.run("sort " .. folder / "runs" .. " | xargs"))) end
  local function assert_as_serial()
    assert.same({ 0, "", "" }, { shell.run(("cd %s; diff -r serial out"):format(folder.path)) })
  end
  lazy_setup(function()
    folder = shell.folder()
    shell.write(folder / "scene.lua", SCENE)
    serial = { sweep "a=1:6:1 --out serial" }
    assert.matches("4 done, 2 failed", serial[3])
    assert.matches("\n3,failed,ended by a signal: Seg", shell.read(folder / "serial/sweep.csv"))
  end)
  before_each(function() shell.run("rm -rf " .. folder / "out") end)
  lazy_teardown(function() local _ <close> = folder end)

  it("writes and prints the bytes of one job, though cases fail and end out of turn", function()
    local status, output = sweep("a=1:6:1 --jobs 3", FIRST_ENDS_LAST)
    assert.same({ serial[1], serial[2] }, { status, output })
    assert_as_serial()
  end)

  it("simulates to the same bits", function()
    local act = [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1 }
      sim:add { positions = { { 0.5, 0.1 * p.a } }, material = sim:material "water" }
      sim:step(2)
      mpm.report { hash = sim:hash() }]]
    assert.equal(0, (sweep("a=4,5 --out one", act)))
    assert.equal(0, (sweep("a=4,5 --jobs 2", act)))
    assert.equal(shell.read(folder / "one/sweep.csv"), shell.read(folder / "out/sweep.csv"))
  end)

  it("runs no more cases at once than that", function()
    local act = [[
      os.execute(("touch busy%d; sleep 0.1"):format(p.a))
      print("at once", io.popen "ls busy* | wc -l":read "n")
      os.remove("busy" .. p.a)]]
    local _, output = sweep("a=4:9:1 --jobs 2", act)
    assert.equal(6, select(2, output:gsub("at once\t[12]\n", "")))
  end)

  -- Ctrl-C signals the whole group of processes; kill signals the sweep alone.
  for kill, expected in pairs { ["-INT -"] = 130, ["-INT "] = 130, ["-KILL "] = 137 } do
    it(("stops all cases at kill %sPID, and goes on with more jobs"):format(kill), function()
      local act = [[
        if p.a == 6 then
          await "grep -qs ^5, out/sweep.csv"
          os.execute 'kill %s$(cut -d" " -f4 /proc/$PPID/stat)'
        end
        while p.a == 1 or p.a == 6 do end]]
      local status, output = sweep("a=1:6:1 --jobs 2", act:format(kill), "setsid -w")
      assert.equal(expected, status)
      assert.equal(expected == 130, output:find "done\t4\ncase\t5\ndone\t5\n" ~= nil)
      local rows = shell.read(folder / "out/sweep.csv"):gsub("\n(%d,%a+)[^\n]*", " %1")
      assert.matches("^[^ ]* 2,failed 3,failed 4,ok 5,ok\n$", rows)
      local left = "ls -l /proc/[0-9]*/cwd 2>/dev/null | grep -q " .. folder.path
      local until_none = ("timeout 20 sh -c 'while %s; do sleep 0.05; done'"):format(left)
      assert.equal(0, (shell.run(until_none)))
      sweep "a=1:6:1 --jobs 4"
      assert.equal("1 2 3 6\n", runs())
      assert_as_serial()
    end)
  end

  it("runs that many on each rank under mpirun #tools #linux", function()
    local act = "await '[ $(wc -l <runs) -ge 4 ]' " .. FIRST_ENDS_LAST
    local status, output = sweep("a=1:6:1 --jobs 2", act, shell.mpirun .. "-n 2")
    assert.same({ serial[1], serial[2] }, { status, output })
    assert_as_serial()
  end)

  it("stops at a mistake", function()
    for arguments, reason in pairs {
      ["a=1 --jobs 0"] = "from 1 to 256, but is '0'",
      ["a=1 --jobs 1.5"] = "a whole number",
      ["a=1 --jobs 257"] = "from 1 to 256",
      ["b=1:9:1 --jobs 3"] = "unknown parameter 'b'",
    } do
      local status, _, messages = sweep(arguments)
      assert.matches(reason, messages, 1, true)
      assert.same({ 2 }, { status, shell.read(folder / "out/sweep.csv") })
    end
    assert.matches("goes with mpmrt sweep", (select(3, shell.code("", "--jobs 2"))))
  end)
end)
