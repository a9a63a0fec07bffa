-- Checks the structure of runtime/ and shaders/: includes follow the layers, no modules include
-- each other in a cycle, and no folder is crowded. docs/developing.md explains the layers.
-- Usage: layers.lua FILE...

-- A folder may use only the rows above its own. A subfolder that is not listed belongs to its
-- parent, and each subfolder of a `*` is a folder of its own.
local LAYERS = {
  { "base", "lib" },
  { "os" },
  { "gpu", "io" },
  { "numerics" },
  { "meshes" },
  { "compute", "shapes" },
  { "world" },
  { "constitutive", "materials" },
  { "particles" },
  { "rigid" },
  { "scene", "forces" },
  { "step" },
  { "physics/*", "solvers/*", "save", "output", "view" },
  { "api" },
  { "bind/core" },
  { "bind" },
}
-- The only uses within a row, as patterns for the folders that each may use.
local BUILDS_ON = {
  ["solvers/*"] = "^solvers/common$",
  ["solvers/mpm_sph"] = "^solvers/",
  ["physics/air"] = "^physics/heat$",
  ["physics/nets"] = "^physics/air$",
}
local MOST_FILES = 40

-- What only some folders may do, by a pattern for a line of C.
local RESERVED = {
  { "^#include <l[ua].*%.h>", "use Lua", bind = true },
  { "%f[%w]gl%-?[.>]%u", "call OpenGL", gpu = true, view = true },
  { "^#include <sys/", "include POSIX headers", os = true },
  { "^#include <windows%.h>", "include Windows' headers", os = true, gpu = true },
}
local POSIX_HEADERS = "dirent dlfcn fcntl libgen poll pthread spawn strings termios unistd"
for header in POSIX_HEADERS:gmatch "%S+" do
  local pattern = "^#include <" .. header .. "%.h>"
  table.insert(RESERVED, { pattern, "include POSIX headers", os = true })
end

local ranks = {} ---@type table<string, integer>
for rank, row in ipairs(LAYERS) do
  for _, folder in ipairs(row) do
    ranks[folder] = rank
  end
end

local faults = {} ---@type string[]

---@param format string
---@param ... any
local function refuse(format, ...) faults[#faults + 1] = format:format(...) end

---@param path string under runtime/ or shaders/
---@return string? folder its entry in the layers; nil at the top, and for generated code
---@return integer? rank
local function layer_of(path)
  local top, nested = path:match "^([^/]+)/", path:match "^([^/]+/[^/]+)/"
  local rank = nested and (ranks[nested] or ranks[top .. "/*"])
  if rank then return nested, rank end
  return ranks[top] and top, ranks[top]
end

---@param from string
---@param to string
---@return boolean
local function may_use(from, to)
  local folder, rank = layer_of(from)
  local used, used_rank = layer_of(to)
  if not folder or not used or used == folder then return true end
  -- The binding is a client of mpmrt.h, and shares only the helpers that know no simulation.
  if folder:find "^bind" then return used == "base" or used == "os" or used == "bind/core" end
  local peers = BUILDS_ON[folder] or BUILDS_ON[folder:gsub("/.*", "/*")]
  return used_rank < rank or (peers ~= nil and used:find(peers) ~= nil)
end

local includes = {} ---@type table<string, string[]> by module, which is a path less its extension
local file_counts = {} ---@type table<string, integer>

---@param file string
local function read(file)
  local root, path = file:match "^([^/]+)/(.*)"
  local module, folder = file:match "^(.*)%.", file:match "^(.*)/"
  if root == "shaders" then module = file end -- x.comp may include x.glsl
  includes[module] = includes[module] or {}
  file_counts[folder] = (file_counts[folder] or 0) + 1
  if path:find "/" and not layer_of(path) then refuse("%s: its folder is in no layer", file) end

  local number = 0
  for line in io.lines(file) do
    number = number + 1
    local included = line:match '^%s*#%s*include "(.*)"'
    local used = included or line:match '"([%w_/]+%.comp)"'
    if used and not may_use(path, used) then
      refuse("%s:%d: %s may not use %s", file, number, layer_of(path), used)
    end
    if included then
      local name = root == "shaders" and included or included:match "^(.*)%."
      table.insert(includes[module], root .. "/" .. name)
    end
    for _, rule in ipairs(root == "runtime" and RESERVED or {}) do
      if line:find(rule[1]) and not rule[path:match "^[^/]*"] then
        refuse("%s:%d: this folder may not %s", file, number, rule[2])
      end
    end
    if line:find "%f[%w][Aa]s in [%w_/]+%.[chg]" then
      refuse("%s:%d: declare what C and GLSL share once, in a shared.h", file, number)
    end
  end
end

local is_done = {} ---@type table<string, boolean>

-- A depth-first search, in which meeting a module of the present chain again closes a cycle.
---@param module string
---@param chain string[]
local function find_cycles(module, chain)
  for i, earlier in ipairs(chain) do
    if earlier == module then
      return refuse("cycle: %s -> %s", table.concat(chain, " -> ", i), module)
    end
  end
  if is_done[module] then return end
  is_done[module] = true
  table.insert(chain, module)
  for _, included in ipairs(includes[module] or {}) do
    if included ~= module then find_cycles(included, chain) end
  end
  table.remove(chain)
end

for _, file in ipairs(arg) do
  read(file)
end
for _, file in ipairs(arg) do
  find_cycles(includes[file] and file or file:match "^(.*)%.", {})
end
for folder, count in pairs(file_counts) do
  if count > MOST_FILES then refuse("%s has %d files; split it", folder, count) end
end

for _, fault in ipairs(faults) do
  io.stderr:write(fault, "\n")
end
os.exit(#faults == 0)
