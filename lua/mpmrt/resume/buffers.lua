-- Saves and restores those of the script's GPU buffers that a run has changed.
local core = require "mpmrt.core"
local facts = require "mpmrt.resume.facts"

local buffers = {}

local MOST_BYTES = 16e6 -- a checkpoint's note is text, and slow to write

---@return table<string, mpmrt.Buffer> by title, those that were made before the run and still exist
local function live_buffers()
  local found = {}
  for object, title in pairs(facts.objects) do
    local is_buffer = type(title) == "string" and title:find "^buffer "
    if is_buffer and pcall(core.fields, object) then found[title] = object end
  end
  return found
end

---@return table<string, string> digests by title
function buffers.digests()
  local digests = {}
  for title, buffer in pairs(live_buffers()) do
    digests[title] = core.digest(buffer:read():bytes())
  end
  return digests
end

---@param at_start table<string, string> their digests when the run began
---@param unsaved table<string, true> gains the buffers that are too large to save
---@return table<string, string> contents of those that have changed, by title
function buffers.record(at_start, unsaved)
  local contents = {}
  for title, buffer in pairs(live_buffers()) do
    local bytes = buffer:read():bytes()
    if core.digest(bytes) ~= at_start[title] then
      contents[title] = #bytes <= MOST_BYTES and bytes or nil
      unsaved[title] = #bytes > MOST_BYTES or nil
    end
  end
  return contents
end

---@param contents table<string, string>
function buffers.recall(contents)
  for title, buffer in pairs(live_buffers()) do
    if contents[title] then buffer:write(core.set_bytes(buffer:read(), contents[title])) end
  end
end

return buffers
