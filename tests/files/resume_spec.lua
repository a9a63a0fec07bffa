local scenes = require "support.scenes"
local shell = require "support.shell"

-- It says when a frame has been stepped, and then waits, so that a signal can fall anywhere after.
local SCENE = [[
package.path = "tests/?.lua;" .. package.path
local scene = require "support.eventful_scene"(2)
scene.sim:run { duration = 1.4, fps = 100, on_frame = function(frame)
  scene.on_frame(frame)
  io.stderr:write("frame\n")
end }
print(scene.sim:hash(), scene.ball.position, #scene.sim.saved.gusts)
]]

-- Sends a signal some time after a number of frames.
local SIGNAL = [[
rm -f $1/pipe; mkfifo $1/pipe
env --default-signal=INT $5 2>$1/pipe & exec 3<$1/pipe
count=0; while [ $count -lt $3 ] && read -r line <&3; do [ "$line" != frame ] || count=$((count + 1)); done
sleep $4; kill -$2 $!; cat <&3 >&2; wait $!
]]

describe("--resume", function()
  local folder, unbroken

  local function command(out, more)
    local line = "%s %s --quiet --export csv,vtu --out %s %s"
    return line:format(shell.mpmrt, folder / "scene.lua", folder / out, more or "")
  end

  local function signal(name, frames, delay, line)
    local script = folder / "signal.sh"
    return shell.run(
      ("sh %s %s %s %d %.4f '%s'"):format(script, folder.path, name, frames, delay, line)
    )
  end

  local function assert_finishes(out)
    local status, output, messages = shell.run(command(out, "--checkpoint 3 --resume"))
    assert.same({ 0, unbroken }, { status, output })
    local compare = "diff -rq -x 'checkpoint_*' %s %s"
    assert.same({ 0, "", "" }, { shell.run(compare:format(folder / "unbroken", folder / out)) })
    return messages
  end

  setup(function()
    folder = shell.folder()
    shell.write(folder / "scene.lua", SCENE)
    shell.write(folder / "signal.sh", SIGNAL)
    unbroken = select(2, shell.run(command "unbroken"))
    assert.matches("\t140\n", unbroken)
  end)
  teardown(function() local _ <close> = folder end)

  it("ends on the bits and the frames of an unbroken run, after 20 kills", function()
    local random, kills = scenes.random(6), 0
    for _ = 1, 20 do
      local frames, delay = math.floor(3.5 + 2 * random()), 0.002 * (1 + random())
      local status = signal("KILL", frames, delay, command("killed", "--checkpoint 3 --resume"))
      kills = kills + (status == 137 and 1 or 0)
    end
    assert.equal(20, kills)
    assert.matches("resuming from", assert_finishes "killed")
    assert.equal("3\n", select(2, shell.run(("ls %s/*.mpm | wc -l"):format(folder / "killed"))))
  end)

  it("goes on from Ctrl-C, and from an older checkpoint when the newest are bad", function()
    local status, _, messages = signal("INT", 8, 0.001, command("stopped", "--checkpoint 3"))
    assert.equal(130, status)
    local newest = messages:match "saved (%S+)"
    shell.write(folder / "stopped/checkpoint_0098.mpm", shell.read(newest):sub(1, 999))
    shell.write(folder / "stopped/checkpoint_0099.mpm", shell.read(newest):sub(1, -2) .. "?")
    messages = assert_finishes "stopped"
    assert.matches("checkpoint_0098.mpm is cut off", messages)
    assert.matches("checkpoint_0099.mpm is corrupt", messages)
    assert.matches("resuming from " .. newest, messages, 1, true)
  end)

  it("starts a run that has no checkpoint, and refuses one that has only bad ones", function()
    local status, _, messages = shell.run(command("new", "--resume --frames 1"))
    assert.equal(0, status)
    assert.matches("there is no checkpoint", messages)
    shell.write(folder / "new/checkpoint_0001.mpm", "MPMRT")
    status, _, messages = shell.run(command("new", "--resume"))
    assert.equal(1, status)
    assert.matches("is cut off.*no checkpoint in .* can be resumed", messages)
  end)
end)

describe("a resumed script", function()
  local PUDDLE = 'package.path = "tests/?.lua;" .. package.path '
    .. 'local sim = require("support.scenes").puddle() '

  local function run(folder, code, options)
    return shell.code(PUDDLE .. code, ("--quiet --out %s %s"):format(folder.path, options))
  end

  it("takes no checkpoint of a later run that followed from another state", function()
    local folder <close> = shell.folder()
    local code = [[
      sim.gravity = { 0, -tonumber(arg[1]) }
      sim:run { on_frame = function(frame) assert(frame ~= tonumber(arg[2])) end }
      sim:run()
      print(sim.gravity.y, math.floor(60 * sim.time + 0.5))]]
    assert.equal("-9.0\t4\n", select(2, run(folder, code, "--frames 2 --checkpoint 1 -- 9 0")))
    assert.equal(1, (run(folder, code, "--frames 2 --checkpoint 1 -- 3 2")))
    for _, case in ipairs { { 2, "--checkpoint 1" }, { 3, "" }, { 3, "--checkpoint 1" } } do
      local options = ("--resume --frames %d %s -- 3 0"):format(table.unpack(case))
      assert.equal(("-3.0\t%d\n"):format(2 * case[1]), (select(2, run(folder, code, options))))
    end
    assert.matches("from %S+run2_0003", select(3, run(folder, code, "--resume --frames 3 -- 3 0")))
  end)
end)
