-- Compares a run's scene with that of a checkpoint, and names what has been edited.
local call_log = require "mpmrt.resume.call_log"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local facts = require "mpmrt.resume.facts"
local files = require "mpmrt.base.files"
local options = require "mpmrt.base.options"
local params = require "mpmrt.script.params"
local plain = require "mpmrt.base.plain"
local reload = require "mpmrt.script.reload"
local vector = require "mpmrt.vector"
local warn = require "mpmrt.base.warn"

---What a checkpoint keeps of its scene. These field names are part of its format.
---@class mpmrt.SavedScene
---@field calls mpmrt.Call[]
---@field run mpmrt.Facts
---@field looks { view: mpmrt.Facts?, fields: mpmrt.Facts? } how frames are written
---@field variables mpmrt.Facts the variables that on_frame uses, as the run begins
---@field saved mpmrt.Facts sim.saved, as the run begins
---@field duration number
---@field source table<string, string> digests of the files read before the run, by name, and under
---"" of the script with its parameters
---@field late table<string, string> digests of the files that on_frame has read, by path

---@class mpmrt.Edits
---@field run mpmrt.Run
---@field scene mpmrt.SavedScene
---@field parts mpmrt.Made[]
---@field inputs table<string, mpmrt.Reliance> the files that had been read when the run began
local Edits = {}
Edits.__index = Edits

-- The kinds of part whose values change only when a script assigns them.
local STEADY = { simulation = true, material = true, force = true }

---@param run mpmrt.Run
---@return mpmrt.Facts
local function variables_of(run)
  local kept = { run.sim, _G.arg }
  plain.each_table(run.sim.saved, function(value) kept[#kept + 1] = value end)
  return (facts.of({ on_frame = run.settings.on_frame }, kept))
end

---@param inputs table<string, mpmrt.Reliance>
---@return table<string, string>
local function source_digests(inputs)
  local digests = { [""] = params.scene() }
  for _, path in ipairs(check.sorted_keys(inputs)) do
    local name, digest = files.name_of(path), core.digest_file(path)
    if digest then digests[name] = (digests[name] or "") .. digest end
  end
  return digests
end

---@param run mpmrt.Run
---@return mpmrt.Edits
function Edits.new(run)
  local export, variables = options.export, variables_of(run)
  local has_rows = export.vtu or export.npz or export.ply or export.csv
  local inputs, calls, parts = reload.inputs(), call_log.take()
  local scene = {
    calls = calls,
    run = facts.of { fps = run.fps, simulation = run.sim },
    looks = {
      view = (export.png or options.video) and facts.of { view = run.settings.view } or nil,
      fields = has_rows and facts.of { ["--fields"] = options.fields } or nil,
    },
    variables = variables,
    saved = facts.of({ ["sim.saved"] = run.sim.saved }, {}),
    duration = run.duration,
    source = source_digests(inputs),
    late = {},
  }
  scene.run.on_frame = variables.on_frame
  return setmetatable({ run = run, scene = scene, parts = parts, inputs = inputs }, Edits)
end

---@param saved mpmrt.SavedScene
---@return boolean
function Edits:has_other_source(saved)
  for name, digest in pairs(saved.source) do
    if (self.scene.source[name] or digest) ~= digest then return true end
  end
  return false
end

---A longer duration is no edit, even if on_frame uses a variable that holds it. A sweep makes no
---such exception, since its case loses only time by starting again.
---@param saved mpmrt.SavedScene
---@return mpmrt.Facts variables the saved ones, with the new duration in place of the old
function Edits:with_own_duration(saved)
  local before, now, variables = facts.spell(saved.duration), facts.spell(self.run.duration), {}
  local is_longer = self.run.duration > saved.duration and not options.swept
  for _, name in ipairs(check.sorted_keys(saved.variables)) do
    variables[name] = saved.variables[name]
    if is_longer and variables[name] == before and self.scene.variables[name] == now then
      variables[name] = now
      warn("%s is the duration, which was %s in the frames before the checkpoint", name, before)
    end
  end
  return variables
end

---@param saved mpmrt.SavedScene
---@return string[] changes
function Edits:since(saved)
  local changes, own = {}, self.scene
  call_log.compare(changes, saved.calls, own.calls)
  facts.compare(changes, "sim:run", saved.run, own.run)
  for _, name in ipairs { "view", "fields" } do
    if saved.looks[name] and own.looks[name] then
      facts.compare(changes, nil, saved.looks[name], own.looks[name])
    end
  end
  for _, path in ipairs(check.sorted_keys(saved.late)) do
    local is_same = (core.digest_file(path) or saved.late[path]) == saved.late[path]
    if not is_same then table.insert(changes, path .. " has changed") end
  end
  -- A variable may hold what the environment gave, which is no edit.
  if #changes == 0 and self:has_other_source(saved) then
    facts.compare(changes, nil, self:with_own_duration(saved), own.variables)
    facts.compare(changes, nil, saved.saved, own.saved)
  end
  return changes
end

---@return mpmrt.SavedScene
function Edits:record()
  local late = self.scene.late
  for path in pairs(reload.inputs()) do
    if not self.inputs[path] then late[path] = late[path] or core.digest_file(path) end
  end
  return self.scene
end

---Adds the variables that on_frame has changed, and that no checkpoint holds.
---@param names table<string, true>
function Edits:add_changed_variables(names)
  for _, path in ipairs(facts.differing(self.scene.variables, variables_of(self.run))) do
    names[path:match "^on_frame%.([^.]*)" or path] = true
  end
end

---The present values of the numeric keys that the script gave to a part.
---@param part mpmrt.Made
---@param mentioned table<string, true> the keys to leave out
---@return mpmrt.Facts? values nil if the part has been removed
local function values_of(part, mentioned)
  local values, is_there, fields = {}, pcall(core.fields, part.held[1])
  for _, key in ipairs(is_there and part.keys or {}) do
    local value = not mentioned[key] and fields[key]
    if type(value) == "number" or vector.is_vector(value) then values[key] = value end
  end
  return is_there and facts.of(values) or nil
end

---Detects edits for a checkpoint of version 1, which has no call log. If restoring changes a value
---that the script gave and that on_frame never mentions, then the script was edited.
---@return fun(): string[] find_changes to call once the checkpoint is restored
function Edits:watch_values()
  local _, mentioned = facts.of(self.run.settings.on_frame)
  local given = {}
  for i, part in ipairs(self.parts) do
    given[i] = STEADY[part.title:match "^(.*) "] and values_of(part, mentioned)
  end
  return function()
    local changes = {}
    for i, part in ipairs(self.parts) do
      local saved = given[i] and values_of(part, mentioned)
      if saved then facts.compare(changes, part.title, saved, given[i]) end
    end
    return changes
  end
end

return Edits
