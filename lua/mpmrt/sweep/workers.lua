-- The workers that run a sweep's cases: this process and, under mpirun, the other ranks. Each runs
-- up to --jobs cases at once, and rank 0 hands them out. Closing this object stops them all.
local case = require "mpmrt.sweep.case"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"

---@class mpmrt.Workers
---@field program mpmrt.Program
---@field arguments mpmrt.Arguments
---@field ranks mpmrt.Ranks? nil without mpirun
---@field free integer[] a rank for each case that could start now
---@field jobs table<integer, mpmrt.Job> the cases that this rank is running, by number
local Workers = {}
Workers.__index = Workers

local STOP = "stop"

---@param program mpmrt.Program
---@return mpmrt.Ranks
local function join_ranks(program)
  local folder = files.start_of(assert(program.path()))
  for _, path in ipairs { folder .. "mpmrt-mpi.so", folder .. "../lib/mpmrt/mpmrt-mpi.so" } do
    if files.exists(path) then
      local open, problem = package.loadlib(path, "luaopen_mpmrt_ranks")
      return (open or core.fail("a sweep under mpirun needs Open MPI: " .. problem))()
    end
  end
  error(core.fail "this mpmrt was built without MPI: install libopenmpi-dev, and make it again")
end

---@param program mpmrt.Program
---@param arguments mpmrt.Arguments
---@return mpmrt.Workers
function Workers.new(program, arguments)
  local ranks = (tonumber(os.getenv "OMPI_COMM_WORLD_SIZE") or 1) > 1 and join_ranks(program) or nil
  local free, count = {}, ranks and ranks.count or 1
  for place = 1, count * arguments.jobs do
    free[place] = (place - 1) % count -- every rank gets one case before any gets two
  end
  return setmetatable(
    { program = program, arguments = arguments, ranks = ranks, free = free, jobs = {} },
    Workers
  )
end

---@return boolean
function Workers:leads() return not self.ranks or self.ranks.rank == 0 end

---@param number integer
function Workers:start(number)
  local local_rank = self.ranks and self.ranks.local_rank
  self.jobs[number] = case.start(self.program, self.arguments, number, local_rank)
end

---@return string? report the number and the ending of one of this rank's cases, if any has ended
function Workers:poll()
  for number, job in pairs(self.jobs) do
    local ending = case.finish(job, "poll")
    if ending then
      self.jobs[number] = nil
      return number .. " " .. ending
    end
  end
end

function Workers:kill()
  for number, job in pairs(self.jobs) do
    case.finish(job, "kill")
    self.jobs[number] = nil
  end
end

---@param number integer of the case that a free rank is to run
function Workers:give(number)
  local rank = table.remove(self.free, 1)
  if rank == 0 then return self:start(number) end
  self.ranks.send(rank, tostring(number))
end

---Waits for the next case to end. After Ctrl-C, it gives only those that have ended already.
---@return integer? number
---@return mpmrt.Outcome?
function Workers:collect()
  while true do
    ---@type string?, integer?
    local report, rank = self:poll(), 0
    if not report and self.ranks then
      report, rank = self.ranks.receive()
    end
    if report then
      table.insert(self.free, rank)
      local number, start = report:match "^(%d+) ()"
      return math.tointeger(number), case.outcome(report:sub(start))
    end
    if self.program.was_interrupted() then return nil end
    if not self.ranks then self.program.pause() end
  end
end

---Runs the cases that rank 0 sends, until it says to stop.
function Workers:serve()
  local ranks = assert(self.ranks)
  repeat
    local order, report = ranks.receive(), self:poll()
    if report then ranks.send(0, report) end
    if order and order ~= STOP then
      self:start(tonumber(order) --[[@as integer]])
    end
  until order == STOP
  self:kill()
  ranks.send(0, STOP)
  self.ranks = nil
  ranks.finish()
end

-- A rank may be in the middle of sending, so rank 0 keeps receiving until each has confirmed.
function Workers:__close()
  self:kill()
  local ranks = self.ranks
  if not ranks or ranks.rank > 0 then return end
  for rank = 1, ranks.count - 1 do
    ranks.send(rank, STOP)
  end
  for _ = 1, ranks.count - 1 do
    repeat
    until ranks.receive() == STOP
  end
  ranks.finish()
end

return Workers
