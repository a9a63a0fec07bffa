local shell = require "support.shell"

-- Cases end out of turn, report different names, and one fails. Each notes its rank in "runs".
local SCENE = [[
local mpm = require "mpmrt"
local p = mpm.params { a = 1, b = 1 }
io.open("runs", "a"):write(os.getenv "OMPI_COMM_WORLD_RANK" or "", "\n"):close()
local rank = os.getenv "OMPI_COMM_WORLD_RANK"
if rank and p.a == 1 and p.b == 1 then os.execute "sleep 0.5" end
if p.a == 3 and p.b == 2 and io.open "hang" then os.execute "touch hanging; sleep 5" end
if p.a == 2 and p.b == 2 then error("unstable", 0) end
local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1, gravity = { p.b, -p.a } }
sim:add { positions = { { 0.5, 0.5 } }, material = sim:material "water" }
sim:step(2)
mpm.report { ["of_" .. p.b] = p.a, hash = sim:hash() }
]]
local SWEEP = '"$program" sweep scene.lua a=1,2,3,4 b=1,2,3 --out '
local MPIRUN = shell.mpirun .. "-n 3 "

describe("a sweep on three ranks #tools #linux", function()
  local folder, serial
  local function run(command)
    return shell.run(
      ("program=$(realpath %s); cd %s; rm -f runs; %s"):format(shell.mpmrt, folder.path, command)
    )
  end
  lazy_setup(function()
    folder = shell.folder()
    shell.write(folder / "scene.lua", SCENE)
    run(SWEEP .. "serial")
    serial = shell.read(folder / "serial/sweep.csv")
    assert.equal(11, select(2, serial:gsub(",ok,", "")))
  end)
  lazy_teardown(function() local _ <close> = folder end)

  it("gives the serial table, and uses every rank", function()
    local status, _, messages = run(MPIRUN .. SWEEP .. "ranks")
    assert.matches("11 done, 1 failed, 0 skipped", messages)
    assert.same({ 1, serial }, { status, shell.read(folder / "ranks/sweep.csv") })
    assert.equal("0\n1\n2\n", (select(2, shell.run("sort -u " .. folder / "runs"))))
  end)

  it("goes on where it was killed", function()
    local until_dead = "while ! flock -n killed true; do sleep 0.1; done"
    local kill =
      "timeout 60 sh -c 'until [ -e hanging ]; do sleep 0.1; done'; sleep 0.5; kill -KILL $!; "
    run(
      "touch hang; "
        .. MPIRUN
        .. SWEEP
        .. "killed >/dev/null 2>&1 & "
        .. kill
        .. until_dead
        .. "; rm hang"
    )
    local done = select(2, shell.read(folder / "killed/sweep.csv"):gsub(",ok,", ""))
    assert.is_true(done > 0 and done < 11)
    run(MPIRUN .. SWEEP .. "killed")
    assert.equal(12 - done, select(2, shell.read(folder / "runs"):gsub("\n", "")))
    assert.equal(serial, shell.read(folder / "killed/sweep.csv"))
  end)

  it("stops every rank at a mistake", function()
    local status, _, messages = run(MPIRUN .. '"$program" sweep scene.lua c=1,2,3,4 --out wrong')
    assert.matches("unknown parameter 'c'", messages)
    assert.equal(2, status)
  end)

  it("says what is missing in a build without MPI", function()
    local _, _, messages =
      run('cp "$program" alone; program=./alone; OMPI_COMM_WORLD_SIZE=2 ' .. SWEEP .. "x")
    assert.matches("built without MPI", messages)
    assert.not_matches("libmpi", (select(2, run 'ldd "$program"')))
  end)
end)
