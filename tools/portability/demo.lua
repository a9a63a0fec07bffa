-- Takes a demo's first substeps: mpmrt tools/portability/demo.lua -- SCENE ACTION [CHECKPOINT]
--   shaders   assembles every shader that the demo and its picture need
--   save      saves a checkpoint half way, and prints the hash at the end
--   restore   goes on from such a checkpoint, and prints the hash at the end
local mpm = require "mpmrt"

local scene, action, checkpoint = arg[1], arg[2], arg[3] and mpm.output(arg[3])
local HALF_WAY = 10 -- substeps

---@type table<string, fun(sim: mpmrt.Simulation, settings: mpmrt.RunSettings)>
local actions = {}

function actions.shaders(sim, settings)
  local view = settings.view or {}
  view.width, view.height = 64, 36
  sim:compile(view)
  sim:step()
  sim:render(mpm.output(scene:match "[%w_]+%.lua$" .. ".png"), view)
end

function actions.save(sim)
  sim:step(HALF_WAY)
  sim:save(checkpoint)
  sim:step(HALF_WAY)
  print(sim:hash())
end

function actions.restore(sim)
  sim:restore(checkpoint)
  sim:step(HALF_WAY)
  print(sim:hash())
end

local act = assert(actions[action], "the action must be shaders, save or restore")
local file <close> = assert(io.open(scene))
local text = file:read("a"):gsub("sim:run (%b{})", ";(...)(sim, %1) os.exit(true)")
assert(load(text, "@" .. scene))(act)
