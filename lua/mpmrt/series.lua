-- A PVD file, which tells ParaView the time of each VTU file beside it.
local core = require "mpmrt.core"

---@class mpmrt.PvdSeries
---@field path string
---@field lines string[]
local Series = {}
Series.__index = Series

local HEAD = '<?xml version="1.0"?>\n<VTKFile type="Collection" version="1.0">\n<Collection>\n'
local TAIL = "</Collection>\n</VTKFile>\n"

---@param path string
---@return mpmrt.PvdSeries
function Series.new(path) return setmetatable({ path = path, lines = {} }, Series) end

---@param time number
---@param path string of a file in the same folder
function Series:add(time, path)
  local function escape(mark) return ("&#%d;"):format(mark:byte()) end
  local name = path:match("[^/]*$"):gsub('[&<>"\t\n\r]', escape)
  table.insert(self.lines, ('<DataSet timestep="%.17g" file="%s"/>\n'):format(time, name))
end

function Series:write() core.write_file(self.path, HEAD .. table.concat(self.lines) .. TAIL) end

return Series
