-- A hidden file that lists the numbered files which mpmrt has written into a folder. Only those
-- are ever replaced or removed, and only while they hold what was written.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local files = require "mpmrt.base.files"

---@class mpmrt.Manifest
---@field path string
---@field folder string
---@field digests table<string, string> by file name; "" until the script that wrote the file ends
---@field scene string? a digest of the scene that wrote them
---@field is_new boolean whether the folder had no manifest
---@field has_changed boolean?
local Manifest = {}
Manifest.__index = Manifest

local DIGESTED_BYTES = 1 << 20 -- with the size, enough to notice an edit without reading gigabytes

---@type table<string, mpmrt.Manifest>
local opened = {}

---@param folder string
---@param series string? the name of a series that has a manifest to itself
---@return mpmrt.Manifest
function Manifest.of(folder, series)
  local path = ("%s/.%s.mpmrt"):format(folder, series or "output")
  if opened[path] then return opened[path] end
  local text = not core.refusal_to_read(path) and files.read(path)
  local self = { path = path, folder = folder, digests = {}, is_new = not text }
  for _, record in ipairs(csv.decode(text or "") or {}) do
    local kind, name, value = table.unpack(record)
    if kind == "scene" then self.scene = name end
    if kind == "file" and value and files.name_of(name) == name then
      self.digests[name] = value
    end
  end
  opened[path] = setmetatable(self, Manifest)
  return self
end

---@param name string
---@return boolean
function Manifest:is_foreign(name)
  local path, digest = self.folder .. "/" .. name, self.digests[name]
  if digest == "" or not files.exists(path) then return false end
  return not digest or digest ~= core.digest_file(path, DIGESTED_BYTES)
end

---@param name string
function Manifest:check_free(name)
  if not self:is_foreign(name) then return end
  local reason = self.digests[name] and "has been changed since mpmrt wrote it"
    or "is not on record as written by mpmrt"
  local message = "%s/%s %s, so it is not replaced; move or delete it, or write to another folder"
  core.fail(message:format(self.folder, name, reason))
end

---Lists a file that is known by other means to be mpmrt's.
---@param name string
function Manifest:adopt(name)
  if self.digests[name] or not files.exists(self.folder .. "/" .. name) then return end
  self:list(name)
end

---@param name string
function Manifest:list(name)
  core.make_folders_for(self.path)
  local file <close>, problem = core.open(self.path, "append")
  local is_written = file and file:write(csv.encode { { "file", name, "" } }) and file:flush()
  if not is_written then core.fail("cannot write " .. (problem or self.path)) end
  self.digests[name], self.has_changed = "", true
end

---Lists a file before it is written, so that a kill cannot leave an unlisted file.
---@param name string
function Manifest:claim(name)
  self:check_free(name)
  if self.digests[name] ~= "" then self:list(name) end
end

---@param is_stale fun(name: string): any
---@return integer count of the files that were removed
function Manifest:remove(is_stale)
  local count = 0
  for name in pairs(self.digests) do
    if is_stale(name) then
      local path = self.folder .. "/" .. name
      if files.exists(path) and not self:is_foreign(name) then
        core.remove_file(path)
        count = count + 1
      end
      core.remove_file(path .. ".part")
      self.digests[name], self.has_changed = nil, true
    end
  end
  if self.has_changed then self:save() end
  return count
end

---@param scene string
function Manifest:set_scene(scene)
  if self.scene == scene then return end
  self.scene = scene
  self:save()
end

function Manifest:save()
  local rows = { self.scene and { "scene", self.scene, "" } or nil }
  for _, name in ipairs(check.sorted_keys(self.digests)) do
    rows[#rows + 1] = { "file", name, self.digests[name] }
  end
  if #rows == 0 then return core.remove_file(self.path) end
  files.write(self.path, csv.encode(rows))
end

---Records the digest of each file, once all are written.
function Manifest.seal_all()
  for _, self in pairs(opened) do
    for name, digest in pairs(self.digests) do
      if digest == "" then
        self.digests[name] = core.digest_file(self.folder .. "/" .. name, DIGESTED_BYTES)
        self.has_changed = true
      end
    end
    if self.has_changed then self:save() end
  end
  opened = {}
end

return Manifest
