local shell = require "support.shell"

local SCENE = [[
local mpm = require "mpmrt"
local sim = mpm.simulation { domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }, dx = 0.125, gravity = { 0, 0, 0 } }
local red = sim:material { model = "dust", color = { 1, 0, 0 } }
sim:add { shape = mpm.sphere { center = { 0.2, 0.5, 0.5 }, radius = 0.15 }, material = red }
sim:run { view = { width = 200, height = 150, azimuth = 0, elevation = 0 } }
print "closed"
]]

-- Each step waits until the window shows its effect, so a missing effect ends in the time limit.
local DRIVER = [[
set -e
until_true() { until eval "$1"; do sleep 0.1; done; }
red() { import -window "$window" -depth 8 txt:- | awk -F '[,:( ]+' "
  NR > 1 && \$3 > 2 * \$5 + 30 { area++; x += \$1 } END { if (area) x /= area; exit !($1) }"; }
title() { xdotool getwindowname "$window"; }

$1 scene.lua --quiet & program=$!
window=$(xdotool search --sync --onlyvisible --name mpmrt)
xdotool windowfocus --sync "$window" mousemove --window "$window" 100 75
until_true "red 'area > 600 && x < 80'"

xdotool key space
until_true "title | grep -q paused"
paused=$(title)
xdotool mousedown 1 mousemove --window "$window" 700 75 mouseup 1 mousemove --window "$window" 100 75
until_true "red 'area > 600 && x > 120'"
xdotool click --repeat 4 5
until_true "red 'area > 100 && area < 500'"
[ "$(title)" = "$paused" ]

xdotool key space
until_true "title | grep -qv paused"
xdotool key Escape
wait $program
]]

describe("the window #tools", function()
  it("draws, pauses, orbits, zooms and closes", function()
    local folder <close> = shell.folder()
    shell.write(folder / "scene.lua", SCENE)
    shell.write(folder / "drive.sh", DRIVER)
    local command =
      "p=$(realpath %s); cd %s; xvfb-run -a -s '-screen 0 999x600x24' timeout 60 sh drive.sh $p"
    local status, output, messages = shell.run(command:format(shell.mpmrt, folder.path))
    assert.same({ 0, "closed\n", "" }, { status, output, messages })
  end)

  it("is done without, and says so, if the display cannot be opened", function()
    local status, output, messages = shell.run("DISPLAY=none " .. shell.mpmrt .. " info")
    assert.equal(0, status)
    assert.matches("display +false", output)
    assert.matches("running without a window", messages)
  end)
end)
