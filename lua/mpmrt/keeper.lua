-- --checkpoint and --resume: the checkpoints of one call of sim:run. Each call has its own, so that
-- a resumed script finds the state that each had ended in.
local check = require "mpmrt.check"
local checkpoint = require "mpmrt.checkpoint"
local core = require "mpmrt.core"
local options = require "mpmrt.options"
local plain = require "mpmrt.plain"

local KEPT = 3

---@class mpmrt.Keeper
---@field sim mpmrt.Simulation
---@field clock mpmrt.Clock
---@field number integer of the run in the script
---@field stem string what the files' names begin with
---@field last { path: string, steps: integer }? that this process wrote or read
local Keeper = {}
Keeper.__index = Keeper

---@param format string
---@param ... any
local function say(format, ...) io.stderr:write(format:format(...), "\n") end

---@param sim mpmrt.Simulation
---@param clock mpmrt.Clock
---@param number integer of the run in the script
---@return mpmrt.Keeper
function Keeper.new(sim, clock, number)
  local stem = number == 1 and "checkpoint_" or ("checkpoint_run%d_"):format(number)
  return setmetatable({ sim = sim, clock = clock, number = number, stem = stem }, Keeper)
end

---@return { frame: integer, path: string }[] files the newest first
function Keeper:files()
  local found = {}
  for _, name in ipairs(core.list_folder(options.out)) do
    local frame = tonumber(name:match("^" .. self.stem .. "(%d+)%.mpm$"))
    if frame then found[#found + 1] = { frame = frame, path = options.out .. "/" .. name } end
  end
  table.sort(found, function(a, b) return a.frame > b.frame end)
  return found
end

---Those of another run would be taken for this one's, and may be all that is left of it.
---@param files { path: string }[]
function Keeper.set_aside(files)
  for _, file in ipairs(files) do
    local is_moved, reason = os.rename(file.path, file.path .. ".old")
    if not is_moved then core.fail("cannot rename " .. reason) end
    say("warning: %s is not resumed from, and is now %s.old", file.path, file.path)
  end
end

---Later runs began where this one ended, so their checkpoints do not hold once it ends anew.
function Keeper:outdate_later_runs()
  options.resume = false
  for _, name in ipairs(options.checkpoint and core.list_folder(options.out) or {}) do
    if (tonumber(name:match "^checkpoint_run(%d+)_%d+%.mpm$") or 0) > self.number then
      Keeper.set_aside { { path = options.out .. "/" .. name } }
    end
  end
end

---@param given table<string, string> the name=value arguments of the run that was saved
local function compare_parameters(given)
  local names = {}
  for _, overrides in ipairs { given, options.overrides } do
    for name in pairs(overrides) do
      names[name] = given[name] ~= options.overrides[name] or nil
    end
  end
  for _, name in ipairs(check.sorted_keys(names)) do
    say(
      "warning: the run that is resumed had %s; what it has saved replaces the script's values",
      given[name] and name .. "=" .. given[name] or "the default of " .. name
    )
  end
end

---@param path string
---@param on_resume fun(frame: integer)?
---@return string? problem
function Keeper:try(path, on_resume)
  local is_whole, note = pcall(checkpoint.note_of, path)
  if not is_whole then return tostring(note) end
  if not note.run then return path .. " was not written by --checkpoint" end
  plain.merge(self.sim.saved, note.saved)
  if on_resume then on_resume(note.run.clock.frame) end
  local fits, problem = pcall(checkpoint.restore_state, self.sim, path)
  if not fits then return on_resume and error(problem, 0) or problem end
  plain.merge(self.sim.saved, note.saved)
  plain.merge(self.clock, note.run.clock)
  compare_parameters(note.run.parameters)
  self.last = { path = path, steps = self.sim.steps }
end

---@param on_resume fun(frame: integer)?
function Keeper:resume(on_resume)
  local files, own = self:files(), plain.encode(self.sim.saved, "sim.saved")
  for i, file in ipairs(files) do
    local problem = self:try(file.path, on_resume)
    if not problem then
      say("resuming from %s, at t = %.6g s", file.path, self.sim.time)
      return Keeper.set_aside(options.checkpoint and { table.unpack(files, 1, i - 1) } or {})
    end
    say("warning: %s", problem)
  end
  plain.merge(self.sim.saved, plain.decode(own))
  if #files > 0 then
    core.fail(
      ("no checkpoint in %s can be resumed; leave out --resume to start again"):format(options.out)
    )
  end
  say("there is no checkpoint in %s, so the run starts from its beginning", options.out)
end

---@return string path that of the last, if nothing has happened since
function Keeper:save()
  if self.last and self.last.steps == self.sim.steps then return self.last.path end
  local path = ("%s/%s%04d.mpm"):format(options.out, self.stem, self.clock.frame)
  checkpoint.save(self.sim, path, { clock = self.clock, parameters = options.overrides })
  self.last = { path = path, steps = self.sim.steps }
  for i, file in ipairs(self:files()) do
    if i > KEPT then os.remove(file.path) end
  end
  return path
end

return Keeper
