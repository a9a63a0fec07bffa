-- A property: however a scene is interrupted, the resumed run leaves the bytes of an unbroken one.
local scenes = require "support.scenes"
local shell = require "support.shell"

local SCENES, SEED = tonumber(os.getenv "MPMRT_SCENES") or 8, tonumber(os.getenv "MPMRT_SEED") or 22

-- The file "stop" names a frame of the whole script, and the signal to send after it.
local HEAD = [[
local mpm = require "mpmrt"
local function maybe_stop(frame)
  local file <close> = io.open "stop"
  local at, signal = (file and file:read "a" or ""):match "(%d+) (%u+)"
  if frame ~= tonumber(at) then return end
  local beside_wine = os.getenv "HOST_PID"
  if not beside_wine then return io.popen("kill -" .. signal .. " $PPID"):close() end
  os.execute(("start /unix /bin/kill -%s %s"):format(signal, beside_wine))
  local arrived = mpm.now() + 1
  repeat until mpm.now() > arrived
end
local function new_simulation()
  local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1, seed = 3 }
  local box = mpm.box { min = { 0.3, 0.3 }, max = { 0.5 + 0.2 * math.random(), 0.5 } }
  sim:add { shape = box, material = sim:material { "jelly", youngs_modulus = 1e4 } }
  sim:collider { shape = mpm.sphere { center = { 0.4, 0.15 }, radius = 0.12 } }
  return sim, sim:force { kind = "wind", drag = 0.5 }
end
local sim, wind = new_simulation()
local heights, trace = mpm.table { "time", "height" }, sim:trace(1, { "position" })
local start = sim:snapshot()
]]

local IN_FRAMES = {
  "heights:add { sim.time, sim:totals().center_of_mass.y }",
  "heights:add { sim:ledger().gravity.momentum.y, sim:ledger().colliders.momentum.x }",
  "wind.velocity = { math.random(), 0 }",
  'sim:export(mpm.output "own.pvd")',
  'if frame % 2 == 0 then sim:export(mpm.output "deep/even.pvd", { background = true }) end',
  'heights:save(mpm.output "live.csv")',
  'sim:export(mpm.output "latest.ply")',
  'sim:save(mpm.output "own.mpm")',
  'mpm.table({ "time", "height" }):add { 0, math.random() }',
  'if frame == 2 then sim.saved.late = sim:trace(2, { "velocity" }) end',
}
local BETWEEN_RUNS = {
  'sim:export(mpm.output "own.pvd")',
  'heights:save(mpm.output "live.csv")',
  'sim:export(mpm.output "latest.ply")',
  "heights:add { -1, math.random() }",
  "sim:advance(0.01)",
  "sim.gravity = { math.random(), -9 }",
}
local FRESH_STARTS = { "", "sim, wind = new_simulation()", "sim:restore(start)" }
local TAIL = [[
heights:add { sim.time, math.random() }
heights:save(mpm.output "heights.csv")
trace:save(mpm.output "trace.csv")
if sim.saved.late then sim.saved.late:save(mpm.output "late.csv") end
print(sim:hash())
]]

local function random_scene(whole, has_tools)
  local function some(choices)
    local picked = {}
    for _, choice in ipairs(choices) do
      picked[#picked + 1] = whole(3) > 1 and choice or nil
    end
    return picked
  end
  local lines, total = { HEAD }, 0
  for run = 1, whole(2) do
    local fps, count = ({ 50, 60, 100 })[whole(3)], 3 + whole(4)
    table.insert(lines, run > 1 and FRESH_STARTS[whole(3)] or "")
    table.insert(lines, table.concat(some(BETWEEN_RUNS), "\n"))
    local call = "sim:run { duration = %g, fps = %d, view = { width = 32, height = 32 },\n"
      .. "on_frame = function(frame)\n%s\nmaybe_stop(%d + frame) end }"
    local duration = (count - (whole(2) - 1) / 2) / fps
    table.insert(lines, call:format(duration, fps, table.concat(some(IN_FRAMES), "\n"), total))
    total = total + count
  end
  table.insert(lines, TAIL)
  local formats = table.concat({ "vtu", table.unpack(some { "csv", "npz", "ply" }) }, ",")
  local options = ("--quiet --resume --checkpoint %d --export %s"):format(whole(3), formats)
  if has_tools then
    table.insert(lines, 'trace:plot(mpm.output "trace.png")')
    options = options .. ",png --video out/film." .. ({ "mp4", "gif" })[whole(2)]
  end
  return table.concat(lines, "\n"), options, total
end

describe("an interrupted and resumed run", function()
  for number = 1, SCENES do
    local has_tools = number % 4 == 0
    local title = "leaves every file as an unbroken one does, in random scene %d%s"
    it(title:format(number, has_tools and " #tools #linux" or ""), function()
      local random = scenes.random(1000 * SEED + number)
      local function whole(most) return math.floor((random() + 1) / 2 * 1e6) % most + 1 end
      local scene, options, frames = random_scene(whole, has_tools)
      local folder <close> = shell.folder()
      shell.write(folder / "scene.lua", scene)
      local function run()
        return shell.run(shell.program_in(folder) .. "scene.lua " .. options .. "; exit $?")
      end
      local status, unbroken, messages = run()
      assert.equal(0, status, messages)
      assert(os.rename(folder / "out", folder / "unbroken"))

      local first = whole(frames - 2)
      for _, frame in ipairs { first, first + whole(frames - first - 1) } do
        local signal = whole(3) == 1 and "INT" or "KILL"
        shell.write(folder / "stop", frame .. " " .. signal)
        assert.equal(signal == "INT" and 130 or 137, (run()), scene)
      end
      os.remove(folder / "stop")
      for _ = 1, 2 do -- the second time, nothing is left to do
        assert.same({ 0, unbroken }, { table.unpack({ run() }, 1, 2) }, scene)
        local _, differences = shell.run(("cd %s; diff -rq unbroken out"):format(folder.path))
        assert.equal("", differences, options .. "\n" .. scene)
      end
    end)
  end
end)
