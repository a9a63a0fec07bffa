local Project = require "support.project"
local shell = require "support.shell"

local RESUME = "--checkpoint 2 --resume "
local SCENE = [[
local p = mpm.params { push = 1, duration = 0.05 }
local config = { gust = 2, duration = 0.05 }
local started = mpm.now()
local sand = sim:material { "jelly", youngs_modulus = 2e4 }
sim:add { shape = mpm.box { min = { 0.1, 0.1 }, max = { 0.3, 0.3 } }, material = sand,
  velocity = function(x) return { 3 * x.y, 0 } end }
sim:add { positions = "points.xyz", material = sand }
local wind = sim:force { kind = "wind", drag = p.push }
sim.damping = 0.25
sim.saved.gain = 4
local rows = mpm.table { "time" }
sim:run { duration = config.duration, fps = 60, on_frame = function(frame)
  wind.velocity = { config.gust * frame, 0 }
  rows:add { sim.time + 0 * started }
  print(frame)
end }
]]

local function edited(old, new)
  local first, last = SCENE:find(old, 1, true)
  return SCENE:sub(1, first - 1) .. new .. SCENE:sub(last + 1)
end

describe("--resume, after an edit", function()
  local project
  local function contents()
    return (select(2, project:shell "find out -type f | sort | xargs cksum"))
  end

  setup(function()
    project = Project.new()
    project:write("points.xyz", "0.8 0.8\n")
    assert.equal(0, (project:run(SCENE, RESUME .. "--export csv")))
  end)
  teardown(function() local _ <close> = project end)

  local function assert_refused(change, scene, options)
    local before = contents()
    options = RESUME .. "--export csv " .. (options or "")
    local status, output, messages = project:run(scene, options)
    assert.matches(change, messages, 1, true)
    assert.same({ 1, "", before }, { status, output, contents() })
  end

  for change, edit in pairs {
    ["youngs_modulus of material 2 was 20000 and is now 30000"] = { "2e4", "3e4" },
    ["density of material 2 was not given and is now 900"] = { "2e4", "2e4, density = 900" },
    ["shape.max of body 2 was { 0.3, 0.3 } and is now { 0.301, 0.3 }"] = { "{ 0.3,", "{ 0.301," },
    ["the code of velocity of body 2 has changed"] = { "3 * x.y", "4 * x.y" },
    ["damping of simulation 1 was 0.25 and is now 0.5"] = { "0.25", "0.5" },
    ["where it had simulation 1 { damping = 0.25 }"] = { "sim.damping = 0.25", "" },
    ["fps of sim:run was 60 and is now 120"] = { "fps = 60", "fps = 120" },
    ["the code of on_frame of sim:run has changed"] = { "gust * frame", "gust / frame" },
    ["config.gust was 2 and is now 3"] = { "gust = 2", "gust = 3" },
    ["sim.saved.gain was 4 and is now 5"] = { "gain = 4", "gain = 5" },
    ["table 1 of time and is now table 1 of t"] = { '"time"', '"t"' },
  } do
    it("says that " .. change, function() assert_refused(change, edited(table.unpack(edit))) end)
  end

  it("names a parameter's effect, an input file, --fields, and an earlier end", function()
    assert_refused("drag of force 1 was 1 and is now 2", SCENE, "push=2")
    assert_refused("--fields was not given and is now 'mass'", SCENE, "--fields mass")
    assert_refused("is at frame 3, and the run's duration now ends at frame 2", SCENE, "--frames 2")
    project:write("points.xyz", "0.8 0.81\n")
    assert_refused("positions of body 3 was the file points.xyz", SCENE)
    project:write("points.xyz", "0.8 0.8\n")
  end)

  it("takes comments, layout, later code and a longer duration for no edit", function()
    local longer = "-- A note.\n\n" .. edited("2, duration = 0.05", "2.0,\nduration = 0.08")
    local status, output = project:run(longer .. "print 'done'", RESUME .. "duration=9")
    assert.same({ 0, "4\n5\ndone\n" }, { status, output })
  end)
end)

describe("--resume, after an edit that only on_frame sees", function()
  local function resume(setup, body, old, new, ...)
    local project <close> = Project.new()
    local scene = setup .. " sim:run { duration = 0.05, on_frame = function() " .. body .. " end }"
    project:write("data.lua", "return 3")
    project:run(scene, RESUME)
    project:write("data.lua", ... or "return 3")
    local status, _, messages = project:run(scene:gsub(old, new), RESUME)
    return status, messages
  end

  for change, case in pairs {
    ["on_frame.by.moon was 3 and is now 4"] = {
      'local by, key = { moon = 3 }, "moon"',
      "sim.damping = by[key]",
    },
    ["on_frame.gust.drag was 3 and is now 4"] = {
      'gust = { kind = "wind", drag = 3 }',
      "sim:force(gust):remove()",
    },
    ["on_frame.all.moon was 3 and is now 4"] = {
      "local all = { moon = 3 }",
      "pcall(function() for _, each in pairs(all) do sim.damping = each end end)",
    },
    ["the code of on_frame.brake.__index.pull has changed"] = {
      "local brake = setmetatable({}, { __index = { pull = function() sim.damping = 3 end } })",
      "brake:pull()",
    },
    ["does not hold cue, which"] = {
      "local cue = coroutine.wrap(function() while true do coroutine.yield(1) end end)",
      "sim.damping = cue()",
      status = 0,
    },
  } do
    it("says: " .. change, function()
      local status, messages = resume(case[1], case[2], "= 3", "= 4")
      assert.matches(change, messages, 1, true)
      assert.equal(case.status or 1, status)
    end)
  end

  it("notices a file that Lua itself has read, before the run or in it", function()
    for setup, body in pairs {
      ['local rate = dofile "data.lua"'] = "sim.damping = rate",
      ['local line = io.open "data.lua":read()'] = "sim.damping = tonumber(line:sub(-1))",
      [""] = 'sim.damping = require "data"',
    } do
      assert.matches("has been edited", (select(2, resume(setup, body, "^", "", "return 4"))))
    end
  end)

  it("takes timers, and a variable that holds the duration, for no edit", function()
    local setup = "local cpu, wall, last = os.clock(), mpm.now(), 0.05"
    assert.equal(0, (resume(setup, "print(cpu, wall, sim.time / last)", "0.05", "0.1")))
  end)
end)

describe("--resume", function()
  it("has the diagnostics of a run that had ended", function()
    local project <close> = Project.new()
    local scene = [[
      sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1, solver = "pbf" }
      sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "water" }
      sim:run { duration = 0.01 } print(sim:diagnostics().iterations > 0)]]
    project:run(scene, RESUME)
    assert.equal("true\n", (select(2, project:run(scene, RESUME))))
  end)

  it("goes back before a frame that a shorter duration had cut", function()
    local project <close> = Project.new()
    local scene, options = "sim:run {} print(sim:hash())", "--checkpoint 5 --resume --export vtu "
    local _, unbroken = project:run(scene, options .. "--duration 0.1 --out unbroken")
    project:run(scene, options .. "--duration 0.06")
    local _, output, messages = project:run(scene, options .. "--duration 0.1")
    assert.matches("resuming from out/checkpoint_0003", messages)
    assert.equal(unbroken, output)
    assert.same({ 0, "", "" }, { project:shell "diff -rq unbroken out" })
  end)

  it("leaves no trace of Ctrl-C in the middle of a frame #linux", function()
    local project <close> = Project.new()
    -- The signal comes while frame 2, of many substeps, is being taken.
    local scene = [[
      sim:run { duration = 9, fps = 0.25, on_frame = function(frame)
        if frame == 1 and arg[1] then io.popen "sleep 0.02; kill -INT $PPID" end
      end }]]
    local options = "--checkpoint 1 --resume --export csv "
    project:run(scene, options .. "--out unbroken")
    assert.equal(130, (project:run(scene, options .. "-- stop")))
    project:run(scene, options)
    assert.same({ 0, "", "" }, { project:shell "diff -rq unbroken out" })
  end)

  it("takes a saved state in place of the calls that made it", function()
    local project <close> = Project.new()
    for _, scene in ipairs {
      'if io.open "a.mpm" then sim:restore "a.mpm" else sim:advance(0.1) sim:save "a.mpm" end',
      'if not io.open "a.mpm" then sim:advance(0.1) sim:save "a.mpm" end sim:restore "a.mpm"',
      'sim:save "a.mpm" for _ = 1, 2 do sim:restore "a.mpm" end',
    } do
      project:shell "rm -rf out a.mpm"
      local whole = scene .. " sim.damping = 1 sim:run()"
      project:run(whole, RESUME .. "--frames 1")
      local _, _, messages = project:run(whole, RESUME .. "--frames 2")
      assert.matches("^resuming from", messages)
    end
  end)

  it("brings back a buffer that the run has changed", function()
    local project <close> = Project.new()
    local scene = [[
      local sum = mpm.buffer("float", 1)
      sim:run { on_frame = function(frame) sum:write { sum:read():get(1) + frame } end }
      print(sum:read():get(1))]]
    project:run(scene, RESUME .. "--frames 2")
    assert.equal("10.0\n", (select(2, project:run(scene, RESUME .. "--frames 4"))))
  end)

  it("names the variables and the other simulations that a checkpoint does not hold", function()
    local project <close> = Project.new()
    local scene = [[
      local peak, other, kept, still = 0, falling(0.5), sim.saved, 7
      sim:run { duration = 0.05, on_frame = function(frame)
        peak, kept.last = frame + still, frame
        other:step()
      end }]]
    project:run(scene, RESUME)
    assert.matches("does not hold other, peak, which", (select(3, project:run(scene, RESUME))))
  end)

  describe("from version 1", function()
    local SCRIPT = [[
      package.path = %q .. package.path
      local mpm = require "mpmrt"
      local sim = require "support.off_lattice_scene"(2)
      local rows = mpm.table { "time" }
      sim:run { duration = 0.08, fps = 50, on_frame = function()
        rows:add { sim.time }
        sim:export(mpm.output "own.pvd")
      end }
      rows:save(mpm.output "rows.csv")]]
    local tests = select(2, shell.run "pwd"):gsub("\n", "/tests/?.lua;")

    it("keeps the series, and the table that it cannot fill", function()
      local project <close> = Project.new()
      project:write("scene.lua", SCRIPT:format(tests))
      project:program "scene.lua --export vtu,csv"
      local series, rows = project:read "out/own.pvd", project:read "out/rows.csv"
      local frames = project:read "out/frames.pvd"
      project:shell "rm out/.*.mpmrt"
      project:write("out/checkpoint_0002.mpm", shell.read "tests/files/version_1_2d.mpm")
      local status, _, messages = project:program("scene.lua --export vtu,csv " .. RESUME)
      assert.equal(0, status, messages)
      assert.same({ series, frames }, { project:read "out/own.pvd", project:read "out/frames.pvd" })
      assert.truthy(project:read "out/frame_0001.csv")
      assert.matches("rows.csv lacks any from before", messages)
      assert.equal(rows, project:read "out/rows.csv.old")
    end)

    it("refuses a value that the script now gives otherwise", function()
      local project <close> = Project.new()
      local moon = [[local new = mpm.simulation
        function mpm.simulation(given) given.gravity = { 0, -1.62 } return new(given) end
        local sim =]]
      project:write("scene.lua", SCRIPT:format(tests):gsub("local sim =", moon))
      project:write("out/checkpoint_0002.mpm", shell.read "tests/files/version_1_2d.mpm")
      local status, _, messages = project:program("scene.lua " .. RESUME)
      assert.matches("gravity of simulation 1 was { 0, -9.81 } and is now", messages, 1, true)
      assert.equal(1, status)
    end)
  end)
end)

describe("a sweep with --resume", function()
  local CASE = Project.SIM
    .. [[
    mpm.params { a = 1 }
    sim.gravity = { 0, -require "planet" }
    sim:run { duration = 0.1, on_frame = function(frame)
      if frame == 1 then mpm.report { first = "seen" } end
      io.stderr:write("frame ", frame, "\n")
    end }
    mpm.report { speed = ("%.3f"):format(-sim:read("velocity"):totable()[1].y) }]]

  it("runs a case again if a module was edited, and otherwise keeps its reports", function()
    local project <close> = Project.new()
    local function sweep() return select(3, project:program("sweep scene.lua a=1 " .. RESUME)) end
    project:write("scene.lua", CASE)
    project:write("planet.lua", "return 9.81")
    sweep()
    project:shell "rm out/sweep.csv"
    assert.not_matches("frame 1\n", sweep())
    assert.equal("a,status,message,first,speed\n1,ok,,seen,0.981\n", project:read "out/sweep.csv")
    project:write("planet.lua", "return 1.62")
    assert.matches("gravity.*the case starts again", sweep())
    assert.equal("a,status,message,first,speed\n1,ok,,seen,0.162\n", project:read "out/sweep.csv")
  end)

  it("runs a case again if a file that it read with dofile was edited", function()
    local project <close> = Project.new()
    project:write("scene.lua", Project.SIM .. 'mpm.params { a = 1 } mpm.report(dofile "data.lua")')
    for value = 1, 2 do
      project:write("data.lua", ("return { b = %d }"):format(value))
      project:program "sweep scene.lua a=1"
    end
    assert.equal("a,status,message,b\n1,ok,,2\n", project:read "out/sweep.csv")
  end)

  it("runs a case again whose result is in a variable", function()
    local project <close> = Project.new()
    local code = "mpm.params { a = 1 } local count = 0 "
      .. "sim:run { duration = 0.05, on_frame = function() count = count + 1 end } "
    project:write("scene.lua", Project.SIM .. code .. "mpm.report { count = count }")
    for _ = 1, 2 do
      project:shell "rm -f out/sweep.csv"
      project:program("sweep scene.lua a=1 " .. RESUME)
      assert.equal("a,status,message,count\n1,ok,,3\n", project:read "out/sweep.csv")
    end
  end)
end)
