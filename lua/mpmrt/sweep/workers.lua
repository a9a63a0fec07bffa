-- The workers that run a sweep's cases: this process and, under mpirun, the other ranks. Rank 0
-- hands out the cases, and runs some too. Closing this object stops all the workers.
local case = require "mpmrt.sweep.case"
local core = require "mpmrt.core"
local files = require "mpmrt.base.files"

---@class mpmrt.Workers
---@field program mpmrt.Program
---@field argv string[]
---@field ranks mpmrt.Ranks? nil without mpirun
---@field free integer[] the ranks that have no case
---@field given table<integer, integer> the case that each busy rank is running
---@field job mpmrt.Job? the case that this rank is running
local Workers = {}
Workers.__index = Workers

local STOP = "stop"

---@param program mpmrt.Program
---@return mpmrt.Ranks
local function join_ranks(program)
  local folder = assert(program.real_path "/proc/self/exe"):match "^.*/"
  for _, path in ipairs { folder .. "mpmrt-mpi.so", folder .. "../lib/mpmrt/mpmrt-mpi.so" } do
    if files.exists(path) then
      local open, problem = package.loadlib(path, "luaopen_mpmrt_ranks")
      return (open or core.fail("a sweep under mpirun needs Open MPI: " .. problem))()
    end
  end
  error(core.fail "this mpmrt was built without MPI: install libopenmpi-dev, and make it again")
end

---@param program mpmrt.Program
---@param argv string[]
---@return mpmrt.Workers
function Workers.new(program, argv)
  local ranks = (tonumber(os.getenv "OMPI_COMM_WORLD_SIZE") or 1) > 1 and join_ranks(program) or nil
  local free = {}
  for rank = 0, ranks and ranks.count - 1 or 0 do
    free[rank + 1] = rank
  end
  return setmetatable(
    { program = program, argv = argv, ranks = ranks, free = free, given = {} },
    Workers
  )
end

---@return boolean
function Workers:leads() return not self.ranks or self.ranks.rank == 0 end

---@param number integer
function Workers:start(number)
  self.job = case.start(self.program, self.argv, number, self.ranks and self.ranks.local_rank)
end

---@return string? ending once this rank's case has ended
function Workers:poll()
  local ending = self.job and case.finish(self.job, "poll")
  if ending then self.job = nil end
  return ending
end

---@param number integer of the case that a free rank is to run
function Workers:give(number)
  local rank = table.remove(self.free, 1)
  self.given[rank] = number
  if rank == 0 then return self:start(number) end
  self.ranks.send(rank, tostring(number))
end

---Waits for the next case to end.
---@return integer number
---@return mpmrt.Outcome
function Workers:collect()
  local ending, rank
  while not ending do
    ending, rank = self:poll(), 0
    if not ending and self.ranks then
      ending, rank = self.ranks.receive()
    elseif not ending and self.program.was_interrupted() then
      ending, self.job = case.finish(self.job, "kill"), nil
    elseif not ending then
      self.program.pause()
    end
  end
  table.insert(self.free, rank)
  return self.given[rank], case.outcome(ending)
end

---Runs the cases that rank 0 sends, until it says to stop.
function Workers:serve()
  local ranks = assert(self.ranks)
  repeat
    local order, ending = ranks.receive(), self:poll()
    if ending then ranks.send(0, ending) end
    if order and order ~= STOP then
      self:start(tonumber(order) --[[@as integer]])
    end
  until order == STOP
  ranks.send(0, STOP)
  self.ranks = nil
  ranks.finish()
end

-- A rank may be in the middle of sending, so rank 0 keeps receiving until each has confirmed.
function Workers:__close()
  if self.job then case.finish(self.job, "kill") end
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
