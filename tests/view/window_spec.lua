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
xdotool mousedown 3 mousemove --window "$window" 700 75 mouseup 3 mousemove --window "$window" 100 75
until_true "red 'area > 600 && x > 120'"
xdotool click --repeat 4 5
until_true "red 'area > 100 && area < 500'"
[ "$(title)" = "$paused" ]

xdotool key space
until_true "title | grep -qv paused"
xdotool key Escape
wait $program
]]

-- P writes the state down. The ball is in the middle of the picture, at the pixel (623, 270).
local PLAYGROUND = [[
local mpm = require "mpmrt"
local edition = 1
local p = mpm.params { radius = 0.12 }
local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 1 / 16, gravity = { 0, 0 }, damping = 5 }
sim:add { shape = mpm.sphere { center = { 0.5, 0.5 }, radius = p.radius }, material = sim:material { model = "dust" } }
local own, clicks = 0, 0
sim:run {
  controls = {
    { slider = "own", min = 0, max = 10, value = 0, on_change = function(value) own = value end },
    { button = "click", on_click = function() clicks = clicks + 1 end },
  },
  on_key = function(key)
    if key ~= "p" then return end
    local file <close> = io.open("state", "w")
    file:write(("x=%f; steps=%d; radius=%f; own=%f; clicks=%d; edition=%d\n"):format(
      sim:totals().center_of_mass.x, sim.steps, p.radius, own, clicks, edition))
  end,
}
]]

local PLAYER = [[
set -e
until_true() { until eval "$1"; do sleep 0.1; done; }
look() { rm -f state; xdotool key p; until_true "[ -s state ]"; . ./state; }
holds() { until_true "look; awk \"BEGIN { \$(cat state); exit !($1) }\""; echo "$2"; }
at() { xdotool mousemove --window "$window" "$1" "$2"; }
drag() { at "$1" "$2"; xdotool mousedown 1; at "$3" "$4"; }

$1 scene.lua --quiet 2>messages & program=$!
window=$(xdotool search --sync --onlyvisible --name mpmrt)
xdotool windowfocus --sync "$window"
holds "steps > 0 && x == 0.5" started

at 33 20; xdotool click 1
until_true "xdotool getwindowname $window | grep -q paused"
look; before=$steps; xdotool key period
holds "steps == $before + 1" stepped

at 623 270; xdotool click 1 key t
until_true "ls out/trace_*.csv >/dev/null 2>&1"
xdotool key space

drag 600 270 500 270
holds "x < 0.35" dragged
xdotool mouseup 1

drag 700 498 800 498; xdotool mouseup 1
at 713 523; xdotool click 1
holds "own > 3 && clicks == 1" controlled

echo 'not Lua' >>scene.lua
until_true "[ -s messages ]"
look; before=$steps
holds "steps > $before && x < 0.4" "went on"
sed -i '$d; s/edition = 1/edition = 2/' scene.lua
holds "edition == 2 && x == 0.5" reloaded

drag 90 352 130 352; xdotool mouseup 1
holds "radius > 0.15" slid
xdotool key Escape
wait $program
]]

-- C changes the scene. P tells whether a substep has been taken since.
local CHANGING_SCENE = [[
local mpm = require "mpmrt"
local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 1 / 16 }
sim:add { shape = mpm.sphere { center = { 0.5, 0.5 }, radius = 0.1 }, material = sim:material "water" }
local changed_at
sim:run {
  view = { width = 200, height = 150 },
  on_key = function(key)
    if key == "p" then return print(sim.steps > changed_at and "stepping" or "compiling") end
    if key ~= "c" then return end
    sim:force { kind = "wind" }
    sim:collider { shape = mpm.sphere { center = { 0.5, 0.1 }, radius = 0.1 } }
    changed_at = sim.steps
  end,
}
]]

local CHANGER = [[
set -e
until_true() { until eval "$1"; do sleep 0.1; done; }
title() { xdotool getwindowname "$window"; }

export XDG_CACHE_HOME=$PWD MESA_SHADER_CACHE_DIR=$PWD __GL_SHADER_DISK_CACHE_PATH=$PWD
unset MESA_SHADER_CACHE_DISABLE
$1 scene.lua --quiet & program=$!
window=$(xdotool search --sync --onlyvisible --name mpmrt)
xdotool windowfocus --sync "$window"
until_true "title | grep -q 't = 0\..* s$'"
xdotool key space
until_true "title | grep -q paused$"
before=$(title | cut -d , -f 2)
xdotool key c space p
until_true '[ "$(title | cut -d , -f 2)" != "$before" ]'
xdotool key p Escape
wait $program
]]

local function drive(folder, scene, driver)
  shell.write(folder / "scene.lua", scene)
  shell.write(folder / "drive.sh", driver)
  local command =
    "p=$(realpath %s); cd %s; xvfb-run -a -s '-screen 0 999x600x24' timeout 120 sh drive.sh $p"
  return { shell.run(command:format(shell.mpmrt, folder.path)) }
end

describe("the window #tools #linux", function()
  it("draws, pauses, orbits, zooms and closes", function()
    local folder <close> = shell.folder()
    assert.same({ 0, "closed\n", "" }, drive(folder, SCENE, DRIVER))
  end)

  it("steps, picks, drags, slides, and reloads a broken and then a mended scene", function()
    local folder <close> = shell.folder()
    local effects = "started\nstepped\ndragged\ncontrolled\nwent on\nreloaded\nslid\n"
    assert.same({ 0, effects, "" }, drive(folder, PLAYGROUND, PLAYER))
    assert.matches("scene.lua:%d+: unexpected symbol", shell.read(folder / "messages"))
    local trace = select(2, shell.run("cat " .. folder / "out/trace_*.csv"))
    local x, y = trace:match "^time,position_x,position_y,.-\n.-,(.-),(.-),"
    assert.near(0, math.abs(x - 0.5) + math.abs(y - 0.5), 1 / 25)
  end)

  it("takes input while the programs of a new force and collider compile", function()
    local folder <close> = shell.folder()
    assert.same({ 0, "compiling\nstepping\n", "" }, drive(folder, CHANGING_SCENE, CHANGER))
  end)

  it("is done without, and says so, if the display cannot be opened", function()
    local status, output, messages = shell.run("DISPLAY=none " .. shell.mpmrt .. " info")
    assert.equal(0, status)
    assert.matches("display +false", output)
    assert.matches("running without a window", messages)
  end)
end)
