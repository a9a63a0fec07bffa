-- Checks that includes point one way, and that OpenGL and Lua stay in their layers.
-- Usage: layers.lua FILE...

local RANKS = { base = 1, gpu = 2, io = 2, numerics = 3, meshes = 3, compute = 4, shapes = 4 }
RANKS.sim, RANKS.stepping = 5, 6
RANKS.solvers, RANKS.view, RANKS.coupling, RANKS.api, RANKS.bind = 7, 7, 8, 9, 10

---@param path string under runtime/
---@return string folder such as "sim" or "solvers/mpm"; "" at the top
local function folder_of(path) return path:match "^(.*)/" or "" end

---@param folder string
---@return integer
local function rank_of(folder) return RANKS[folder:match "^[^/]*"] or math.maxinteger end

---@param folder string
---@param line string
---@return string? fault
local function fault_in(folder, line)
  local included = folder_of(line:match '^#include "(.*)"' or "")
  if included ~= "" and included ~= folder and rank_of(included) >= rank_of(folder) then
    return ("%s may not include %s"):format(folder, included)
  end
  if line:find "^#include <l[ua].*%.h>" and folder ~= "bind" then return "only bind may use Lua" end
  if line:find "%f[%w]gl%-?[.>]%u" and folder ~= "gpu" and folder ~= "view" then
    return "only gpu and view may call OpenGL"
  end
end

local clean = true
for _, path in ipairs(arg) do
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    local fault = fault_in(folder_of(path:match "^runtime/(.*)"), line)
    if fault then
      io.stderr:write(("%s:%d: %s\n"):format(path, number, fault))
      clean = false
    end
  end
end
os.exit(clean)
