-- Runs a script again while its window stays open. The new script is first tried, up to its
-- sim:run, from inside the old one, so that the old one can continue if the trial fails.
local call_log = require "mpmrt.resume.call_log"
local explain = require "mpmrt.cli.explain"
local options = require "mpmrt.base.options"
local output = require "mpmrt.output.state"
local random = require "mpmrt.script.random"
local script_files = require "mpmrt.script"
local tables = require "mpmrt.resume.tables"
local watch = require "mpmrt.script.watch"

local reload = { has_restarted = false }

-- Error values that unwind a script: to restart it, or at the successful end of a trial.
local RESTART, READY = {}, {}

---@type fun()?
local script
local runs = 0

---@type table<string, boolean> the modules that were loaded before the script
local preloaded = {}

---@return string[] names
local function own_modules()
  local names = {}
  for name in pairs(package.loaded) do
    if not preloaded[name] then names[#names + 1] = name end
  end
  return names
end

---@return table<string, true> paths
local function module_files()
  local paths = {}
  for _, name in ipairs(own_modules()) do
    local path = package.searchpath(name, package.path)
    if path then paths[path] = true end
  end
  return paths
end

function reload.watch_modules()
  for path in pairs(module_files()) do
    watch.add(path)
  end
end

---@return table<string, mpmrt.Reliance> inputs by path, the modules and other files that were read
function reload.inputs()
  local inputs = script_files.inputs()
  for path in pairs(module_files()) do
    inputs[path] = "needed"
  end
  return inputs
end

---@return boolean has_ended
---@return any error
local function run_afresh()
  for _, name in ipairs(own_modules()) do
    package.loaded[name] = nil
  end
  return xpcall(
    assert(script),
    function(err) return (err == RESTART or err == READY) and err or explain(err) end
  )
end

---@param run_script fun()
function reload.run(run_script)
  script = run_script
  for name in pairs(package.loaded) do
    preloaded[name] = true
  end
  local has_ended, err = run_afresh()
  while err == RESTART do
    reload.has_restarted, options.resume, runs = true, false, 0
    for _, reset in ipairs { output.reset, call_log.reset, tables.reset, random.begin } do
      reset()
    end
    has_ended, err = run_afresh()
  end
  script = nil
  if not has_ended then error(err, 0) end
end

---@return boolean
function reload.is_possible() return script ~= nil end

---@return string? problem
function reload.try()
  local drawn = random.record()
  output.is_trial = true
  random.begin()
  local _, err = run_afresh()
  output.is_trial = false
  random.recall(drawn)
  reload.watch_modules()
  if err ~= READY then return err and tostring(err) or "the scene ends without calling sim:run" end
end

---@param sim mpmrt.Simulation which sim:run has been called on
function reload.end_trial(sim)
  if not output.is_trial then return end
  local _ <close> = sim
  sim:step()
  error(READY)
end

function reload.restart() error(RESTART) end

---@param err any
---@return boolean
function reload.is_restart(err) return err == RESTART end

---@return integer number of this call of sim:run in the script, from 1
function reload.count_run()
  runs = runs + 1
  return runs
end

return reload
