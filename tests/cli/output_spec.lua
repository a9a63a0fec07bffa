local Project = require "support.project"

local RUN = "sim:run { duration = 0.05 }"

local project
before_each(function() project = Project.new() end)
after_each(function() local _ <close> = project end)

local function times_in(path)
  local times = {}
  for time in project:read(path):gmatch 'timestep="(.-)"' do
    times[#times + 1] = math.floor(60 * tonumber(time) + 0.5)
  end
  return times
end

describe("a run into a used folder", function()
  it("leaves no frame of an older scene, and every file of the user's", function()
    local ball = "sim:collider { shape = mpm.sphere { center = { 0.2, 0.2 }, radius = 0.1 } } "
    project:run(ball .. RUN, "--export csv,vtu")
    project:write("out/frame_0003.csv", "edited")
    project:write("out/frame_0009.csv", "mine")
    assert.equal(0, (project:run(RUN, "--export csv --frames 1")))
    assert.equal("frame_0001.csv frame_0003.csv frame_0009.csv", project:list "out")
    assert.equal("edited", project:read "out/frame_0003.csv")
  end)

  it("keeps the same scene's frames in another format, and all if it fails at once", function()
    project:run(RUN, "--export npz --frames 2")
    assert.equal(1, (project:run(RUN .. " return", "--export npz --fields none")))
    project:run(RUN, "--export csv --frames 1")
    assert.equal("frame_0001.csv frame_0001.npz frame_0002.npz", project:list "out")
  end)

  it("does not begin if a file of the user's is in its way", function()
    project:write("out/frame_0002.csv", "mine")
    local status, _, messages = project:run(RUN, "--export csv")
    assert.matches("out/frame_0002.csv is not on record as written by mpmrt", messages)
    assert.same({ 1, "frame_0002.csv" }, { status, project:list "out" })
  end)

  it("renames frames that look like mpmrt's and are on no record", function()
    local small = "sim:run { view = { width = 32, height = 32 } }"
    project:run(small, "--export csv,npz,ply,png,vtu --frames 2")
    project:shell "rm out/.*.mpmrt"
    assert.equal(0, (project:run(small, "--export csv,npz,ply,png,vtu --frames 1")))
    local left = "frame_0002.csv.old frame_0002.npz.old frame_0002.ply.old frame_0002.png.old"
    assert.equal(left, (project:list "out/frame_0002.*":gsub("out/", "")))
  end)

  it("replaces the whole of a script's own series", function()
    local code = 'sim:run { on_frame = function() sim:export "a/b.pvd" end }'
    project:run(code, "--frames 3")
    project:run(code, "--frames 1")
    assert.equal("b.pvd b_0001.vtu", project:list "a")
  end)

  it("puts away the checkpoints of a run whose frames it replaces", function()
    local code = 'sim:run { on_frame = function() sim:export "b.pvd" end }'
    project:run(code, "--frames 2 --checkpoint 2")
    project:run(code, "--frames 1")
    assert.equal("checkpoint_0002.mpm.old", project:list "out")
  end)

  it("is refused while another writes there #linux", function()
    local other = 'os.execute "/proc/$PPID/exe scene.lua --export csv -- other"'
    local _, _, messages = project:run(RUN .. "if not ... then " .. other .. " end", "--export csv")
    assert.matches("another mpmrt is writing into out", messages)
  end)
end)

describe("a series", function()
  it("of --export goes on across runs, but not across simulations or back in time", function()
    local code = "local start = sim:snapshot() sim:run() falling(0.5):run() sim:run() "
    project:run(code .. "sim:restore(start) sim:run()", "--export vtu --frames 2")
    assert.same({ 1, 2, 3, 4 }, times_in "out/frames.pvd")
    assert.same({ 1, 2 }, times_in "out/simulation_2/frames.pvd")
    assert.same({ 1, 2 }, times_in "out/simulation_3/frames.pvd")
  end)

  it("of a script holds one simulation", function()
    local _, _, messages = project:run [[
      local other = falling(0.5)
      for _ = 1, 2 do
        for _, each in ipairs { sim, other } do each:advance(1 / 60) each:export "a.pvd" end
      end]]
    assert.same({ { 1, 2 }, { 1, 2 } }, { times_in "a.pvd", times_in "a_simulation_2.pvd" })
    assert.matches("goes to a_simulation_2.pvd", messages)
  end)
end)

describe("a series whose PVD file has been deleted", function()
  it("gives its name to the next simulation", function()
    project:run [[sim:export "a/b.pvd" local lfs = require "lfs"
      for name in lfs.dir "a" do os.remove("a/" .. name) end
      assert(lfs.rmdir "a") falling(0.5):export "a/b.pvd"]]
    assert.equal("b.pvd b_0001.vtu", project:list "a")
  end)
end)

describe("a name that a script has written", function()
  it("is read back, and not the file beside the script", function()
    local code = [[
      sim:advance(tonumber(arg[1]))
      if arg[2] then
        sim:save "a.mpm"
        mpm.table({ "x", "y" }):save "a.csv"
        local points = mpm.table { "x", "y" }
        points:add { 0.2, tonumber(arg[1]) }
        points:save "a.csv"
        sim:add { positions = "a.csv", material = sim:material "jelly" }
        print(sim:read("position"):totable()[2].y)
      else
        sim:restore "a.mpm"
        print(sim.time)
      end]]
    project:write("study/scene.lua", Project.SIM .. code)
    project:program "study/scene.lua -- 0.1 write; mv a.* study"
    assert.near(0.2, tonumber((select(2, project:program "study/scene.lua -- 0.2 write"))), 1e-6)
    assert.equal("0.2\n", (select(2, project:program "study/scene.lua -- 0")))
  end)
end)

describe("an option that has no effect", function()
  for option, code in pairs {
    ["--export vtu"] = "sim:step()",
    ["--checkpoint 1"] = "os.exit(0)",
    ["--resume"] = "",
    ["--duration 1"] = "",
    ["--profile"] = "",
    ["--export csv --frames 0"] = RUN,
  } do
    it(("is an error, as %s is"):format(option), function()
      local status, _, messages = project:run(code, option)
      assert.matches(option:match "%S+", messages, 1, true)
      assert.equal(2, status)
    end)
  end

  it("fails only that case of a sweep, which keeps its results", function()
    local code = "if mpm.params { a = 1 }.a > 1 then sim:run() end mpm.report { b = 7 }"
    project:write("scene.lua", Project.SIM .. code)
    local sweep = "sweep scene.lua a=1,2 --checkpoint 1 --resume "
    assert.equal(1, (project:program(sweep .. "--frames 1")))
    assert.matches("\n1,failed,.*frames had no effect.*,7\n2,ok,,7\n", project:read "out/sweep.csv")
    assert.equal(0, (project:program "sweep scene.lua a=1 --checkpoint 1 --resume --out other"))
  end)
end)

describe("a full standard output", function()
  it("fails the program, however that ends", function()
    for _, arguments in ipairs { "-e 'print(1)'", "-e 'io.write(1) os.exit(0)'", "--version" } do
      local status, _, messages = project:program(arguments .. " >/dev/full")
      assert.matches("cannot write to standard output", messages)
      assert.equal(1, status)
    end
  end)
end)

describe("math.random", function()
  local function draw(first, seed, options)
    local code = "%s mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, seed = %d }"
    code = "local mpm = require 'mpmrt' " .. code .. " print(math.random(1e9))"
    project:write("a.lua", code:format(first, seed))
    return tonumber((select(2, project:program("a.lua " .. (options or "")))))
  end

  it("repeats, follows the simulation's seed, and obeys the script's own", function()
    assert.equal(draw("", 1), draw("", 1, "--sandbox"))
    assert.not_equal(draw("", 1), draw("", 2))
    math.randomseed(7)
    assert.equal(math.random(1e9), draw("math.randomseed(7)", 1))
  end)
end)

describe("a film #tools #linux", function()
  local function seconds(name)
    local probe = "ffprobe -v error -show_entries format=duration -of csv=p=0 "
    return tonumber((select(2, project:shell(probe .. name))))
  end

  it("lasts as long as its runs, whatever their rates and sizes", function()
    local code = [[
      sim:run { duration = 0.4, fps = 10, view = { width = 32, height = 32 } }
      sim:run { duration = 0.2, fps = 25, view = { width = 48, height = 32 } }
      sim:run { duration = 0.1, fps = 100, view = { width = 32, height = 32 } }
      os.exit(0)]]
    for _, name in ipairs { "a.mp4", "a.gif" } do
      assert.equal(0, (project:run(code, "--video " .. name)))
      assert.near(0.7, seconds(name), 0.011)
    end
  end)
end)
