local shell = require "support.shell"

-- It notes each run in the file "runs", and does what the file "act" says.
local SCENE = [[
local mpm = require "mpmrt"
local p = mpm.params { a = 1, b = 1, name = "", v = { 0, 0 }, on = false }
local runs <close> = io.open("runs", "a")
runs:write(p.a, " "):flush()
mpm.report { product = p.a * p.b }
local act = loadfile("act", "t", setmetatable({ p = p, mpm = mpm }, { __index = _G }))
if act then act() end
]]
local HEADER = "a,status,message,product\n"
local SIGNAL_SWEEP = "os.execute 'kill -%s $(cut -d\" \" -f4 /proc/$PPID/stat); sleep 1'"

describe("a sweep", function()
  local folder
  before_each(function()
    folder = shell.folder()
    shell.write(folder / "scene.lua", SCENE)
  end)
  after_each(function() local _ <close> = folder end)

  local function sweep(arguments, act, scene)
    shell.write(folder / "act", act or "")
    shell.write(folder / "runs", "")
    local command = ("sweep %s %s"):format(scene or "scene.lua", arguments)
    local status, _, messages = shell.run(shell.program_in(folder) .. command .. "; exit $?")
    return status, messages
  end
  local function results() return shell.read(folder / "out/sweep.csv") end
  local function runs() return shell.read(folder / "runs") end
  local function edit(text) shell.write(folder / "out/sweep.csv", text) end

  local function assert_refused(expected_status, text, ...)
    local before = results()
    local status, messages = sweep(...)
    assert.matches(text, messages, 1, true)
    assert.same({ expected_status, "", before }, { status, runs(), results() })
  end

  it("writes a row for each combination into --out", function()
    assert.same({ 0, "" }, { sweep "a=2,3 b=5,0.5 --out x/y --quiet" })
    assert.equal(
      "a,b,status,message,product\n2,5,ok,,10\n2,0.5,ok,,1.0\n3,5,ok,,15\n3,0.5,ok,,1.5\n",
      shell.read(folder / "x/y/sweep.csv")
    )
  end)

  it("takes vectors and text, and keeps a result that is named like a column", function()
    sweep("'v={1,2},{3,4}' name=x/y", "mpm.report { v = p.v, name = p.name .. '!' }")
    assert.equal(
      "v,name,status,message,product,result.name,v.x,v.y\n"
        .. '"{1,2}",x/y,ok,,1,x/y!,1,2\n"{3,4}",x/y,ok,,1,x/y!,3,4\n',
      results()
    )
  end)

  it("simulates each case with the options, and exports into a folder each", function()
    local act = [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1 }
      sim:run { duration = 9, fps = p.a }
      mpm.report { time = sim.time }]]
    assert.equal(0, (sweep("a=2,4 --frames 1 --export png", act)))
    assert.equal("a,status,message,product,time\n2,ok,,2,0.5\n4,ok,,4,0.25\n", results())
    assert.matches("^\137PNG", shell.read(folder / "out/a=2/frame_0001.png"))
    assert.matches("^\137PNG", shell.read(folder / "out/a=4/frame_0001.png"))
  end)

  it("records an error, an exit and a kill, goes on, and retries only those #linux", function()
    local act = [[
      if p.a == 1 then error("too stiff, sorry", 0) end
      if p.a == 2 then os.exit(2) end
      if p.a == 3 then os.execute "kill -KILL $PPID" end]]
    local status, messages = sweep("a=1,2,3,4", act)
    assert.equal(1, status)
    assert.matches("1 done, 3 failed, 0 skipped", messages)
    assert.matches(
      '\n1,failed,"too stiff, sorry[^\n]*",1\n2,failed,exited with status 2,2\n'
        .. "3,failed,ended by a signal: Killed,3\n4,ok,,4\n$",
      results()
    )
    assert.equal(0, (sweep "a=1,2,3,4"))
    assert.equal("1 2 3 ", runs())
    assert.equal(HEADER .. "1,ok,,1\n2,ok,,2\n3,ok,,3\n4,ok,,4\n", results())
  end)

  it("skips finished cases however they are spelled, and keeps other rows", function()
    sweep "a=1,0.5 b=2"
    sweep "b=2.0 a=5e-1,3"
    assert.equal("3 ", runs())
    assert.matches("\n1,2,ok,,2\n0.5,2,ok,,1.0\n3,2.0,ok,,6.0\n$", results())
  end)

  for signal, expected in pairs { INT = 130, KILL = 137 } do
    it("goes on where SIG" .. signal .. " stopped it #linux", function()
      local act = "if p.a == 2 then " .. SIGNAL_SWEEP:format(signal) .. " end"
      assert.equal(expected, (sweep("a=1,2,3", act)))
      assert.equal(HEADER .. "1,ok,,1\n", results())
      assert.equal(0, (sweep "a=1,2,3"))
      assert.equal("2 3 ", runs())
    end)
  end

  it("keeps a user's notes, but no result of an earlier try", function()
    sweep("a=1", "mpm.report { stale = 1 } error 'no'")
    edit "note,a,status,message,product,stale\nask Kim,1,failed,no,1,1\n"
    sweep "a=1"
    assert.equal("note,a,status,message,product,stale\nask Kim,1,ok,,1,\n", results())
  end)

  it("keeps an edit made while a case runs", function()
    local act = "if p.a == 2 then io.open('out/sweep.csv', 'w'):write(%q):close() end"
    sweep("a=1,2", act:format "a,status,message,product,note\n1,ok,,1,good\n")
    assert.equal("a,status,message,product,note\n1,ok,,1,good\n2,ok,,2,\n", results())
  end)

  it("reads its file as a spreadsheet saves it", function()
    sweep "a=1e-3,2 on=true"
    edit '\u{FEFF}"a","on",status,message,product,\r\n2,TRUE,ok,,2,\r\n,,,,,\r\n1E-03,TRUE,OK,,0,'
    assert.equal(0, (sweep "a=1e-3,2,3 on=true"))
    assert.equal("3 ", runs())
  end)

  it("refuses a file that it would misread, and leaves it", function()
    sweep "a=0.125"
    for text, contents in pairs {
      ["sweep.csv:1: no column is named 'a' in 'a;status;message'"] =
        "a;status;message\n0,125;ok;\n",
      ["sweep.csv:2: no case a=0.13 was run here"] = HEADER .. "0.13,ok,,1\n",
      ["sweep.csv:3: this is a second row"] = HEADER .. "0.125,ok,,1\n0.125,ok,,2\n",
      ["must be ok, failed or outdated, but is 'good'"] = HEADER .. "0.125,good,,1\n",
      ["'hm' is in a column with no name"] = HEADER .. "0.125,ok,,1,hm\n",
      ["line 2 has a quote"] = HEADER .. '0.125,ok,"a,1\n',
    } do
      edit(contents)
      assert_refused(1, text, "a=0.125,2")
    end
  end)

  it("refuses to mix its results with those of another sweep", function()
    sweep "a=1"
    shell.write(folder / "other.lua", SCENE .. "-- another")
    assert_refused(2, "the results of another scene", "a=2", "", "other.lua")
    assert_refused(2, "other parameters (a, and now a, b)", "a=2 b=1")
    assert_refused(2, "other options (none, and now --frames 2)", "a=2 --frames 2")
    os.remove(folder / "out/sweep.origin")
    assert_refused(2, "has no sweep.origin", "a=2")
  end)

  it("warns if the scene was edited", function()
    sweep "a=1"
    shell.write(folder / "scene.lua", SCENE .. "-- edited")
    assert.matches("warning: scene.lua has changed", (select(2, sweep "a=1,2 --quiet")))
    assert.equal("2 ", runs())
  end)

  it("runs its cases again if the scene's code was edited, and marks the other rows", function()
    sweep "a=1,2"
    shell.write(folder / "scene.lua", (SCENE:gsub("p.a %* p.b", "p.a * 10")))
    sweep "a=2"
    assert.equal(HEADER .. "1,outdated,scene.lua has changed,1\n2,ok,,20\n", results())
    sweep "a=1,2"
    assert.equal(HEADER .. "1,ok,,10\n2,ok,,20\n", results())
  end)

  it("lets one sweep at a time write into a folder #linux", function()
    local _, messages = sweep("a=1", "os.execute '/proc/$PPID/exe sweep scene.lua a=2'")
    assert.matches("another sweep is writing into out", messages)
    assert.equal(HEADER .. "1,ok,,1\n", results())
  end)

  it("finds a mistake on the command line before any case runs", function()
    for text, arguments in pairs {
      ["needs a parameter"] = "",
      ["did you mean 'name'"] = "nmae=1,2",
      ["a must be a finite number, but is 'x'"] = "a=1,2,x",
      ["has an empty value"] = "a=1,,2",
      ["has the value 1.0 twice"] = "a=1,1.0",
      ["put vectors in quotes"] = "v=1 v=2",
      ["do not match"] = "'v={1,2'",
      ["unexpected '2'"] = "a=1, 2",
      ["cannot sweep 'status'"] = "status=1",
    } do
      assert_refused(2, text, arguments)
    end
    assert_refused(2, "cannot read missing.lua", "a=1", "", "missing.lua")
  end)
end)
