-- Reads of an mpm.sampled on the GPU. Code that may have buffers reads the lattice's own, and so
-- sees each write. Any other gets a copy of the values, as constants.
local emit = require "mpmrt.trace.emit"
local graph = require "mpmrt.trace.graph"
local library = require "mpmrt.trace.library"
local outside = require "mpmrt.trace.outside"
local paths = require "mpmrt.trace.paths"
local sampled = require "mpmrt.sampled"

local samples = {}

local MOST_CONSTANTS = 4096

---@type mpmrt.Buffer[]? those that the present trace has read, if it may have buffers
local buffers
---@type table<mpmrt.Buffer, any> the name of its array in GLSL, or the symbol of its constants
local sources = {}

---Starts a trace.
---@param may_have_buffers boolean?
function samples.begin(may_have_buffers)
  buffers, sources = may_have_buffers and {} or nil, {}
end

---Ends a trace.
---@return string declarations
---@return table<string, mpmrt.Buffer>? buffers by block
function samples.finish()
  local text, blocks = "", {}
  for n, buffer in ipairs(buffers or {}) do
    local block = "layout(std430) restrict readonly buffer _samples%d { float _values%d[]; };\n"
    text, blocks["_samples" .. n] = text .. block:format(n, n), buffer
  end
  samples.begin()
  return text, next(blocks) and blocks
end

---@param buffer mpmrt.Buffer
---@return mpmrt.Symbol
local function constants_of(buffer)
  if #buffer > MOST_CONSTANTS then
    local message = "an mpm.sampled may have %d numbers here: only forces and kernels take more"
    error(message:format(MOST_CONSTANTS), 0)
  end
  local contents, texts = outside.read("an mpm.sampled", sampled.contents, buffer, 0), {}
  for row = 1, #contents do
    local value = contents:get(row)
    texts[row] = emit.literal(math.abs(value) < 0x1p-126 and 0.0 or value) -- as the GPU flushes it
  end
  local list = "float[](" .. table.concat(texts, ", ") .. ")"
  return graph.node(("const float[%d]"):format(#texts), list)
end

library[sampled.fetch] = function(lattice, place)
  return paths.split(lattice, function(field)
    local buffer = field.buffer
    local at = ("[clamp(int(%%s), 0, %d)]"):format(#buffer - 1) -- even a NaN stays within bounds
    if not buffers then
      sources[buffer] = sources[buffer] or constants_of(buffer)
      return graph.node("float", "%s" .. at, sources[buffer], graph.float(place))
    end
    if not sources[buffer] then
      table.insert(buffers, buffer)
      sources[buffer] = "_values" .. #buffers
    end
    return graph.node("float", sources[buffer] .. at, graph.float(place))
  end)
end

return samples
