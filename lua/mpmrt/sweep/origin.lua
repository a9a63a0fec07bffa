-- DIR/sweep.origin: what made the rows of sweep.csv, so that no other results join them.
local bytecode = require "mpmrt.resume.bytecode"
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local files = require "mpmrt.base.files"
local scenes = require "mpmrt.cli.scenes"
local usage = require "mpmrt.base.usage"

---@class mpmrt.Origin
---@field folder string
---@field facts table<string, string>
---@field labels string[] of the cases, in the order that one process would run them
---@field cases table<string, integer> each label's position in that order
---@field inputs table<string, string[][]> by label, the path and digest of each file that was read
---@field columns table<string, number> the columns of results, and not the user's own. The value
---orders them: the position of the first case to report one, plus a fraction for its place there
local Origin = {}
Origin.__index = Origin

---@param arguments mpmrt.Arguments
---@return string options those that change a case's results
local function options_of(arguments)
  local words = {}
  for _, name in ipairs { "duration", "frames" } do
    if arguments[name] then table.insert(words, ("--%s %.15g"):format(name, arguments[name])) end
  end
  if #arguments.rest > 0 then table.insert(words, "-- " .. table.concat(arguments.rest, " ")) end
  return #words > 0 and table.concat(words, " ") or "none"
end

---@param program mpmrt.Program
---@param arguments mpmrt.Arguments
---@param grid mpmrt.Grid
---@return mpmrt.Origin
function Origin.new(program, arguments, grid)
  local name = arguments.words[1]
  local source, is_file = scenes.source(name)
  local facts = {
    scene = is_file and program.real_path(name) or name,
    source = source,
    parameters = table.concat(check.sorted_keys(grid.values), ", "),
    options = options_of(arguments),
  }
  local origin = { folder = arguments.out, facts = facts, labels = {}, cases = {}, columns = {} }
  origin.inputs = {}
  return setmetatable(origin, Origin)
end

---Adds a case to the end of the order, unless it is there already.
---@param label string
function Origin:plan(label)
  if self.cases[label] then return end
  table.insert(self.labels, label)
  self.cases[label] = #self.labels
end

---@param reason string
function Origin:refuse(reason)
  usage.fail(("%s/sweep.csv %s; give another --out, or delete it"):format(self.folder, reason))
end

---@param source string
---@return string digest that comments and layout do not change
local function code_of(source)
  local chunk = load((source:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", "")), "scene", "t")
  return chunk and bytecode(chunk).digest or source
end

---Refuses the results in the folder unless this sweep continues them. A scene may have moved or
---been edited, but not both.
---@return boolean was_edited
---@return boolean has_other_code
function Origin:continue()
  local old, new = {}, self.facts
  for _, record in ipairs(csv.decode(files.read(self.folder .. "/sweep.origin") or "") or {}) do
    local kind, text = record[1], record[2]
    if kind == "case" and text then
      self:plan(text)
    elseif kind == "input" and record[4] then
      self.inputs[text] = self.inputs[text] or {}
      table.insert(self.inputs[text], { record[3], record[4] })
    elseif kind == "column" and text then
      self.columns[text] = tonumber(record[3]) or 0
    else
      old[kind] = text
    end
  end
  if not old.scene then self:refuse "has no sweep.origin beside it to say what made it" end
  if old.scene ~= new.scene and old.source ~= new.source then
    self:refuse("holds the results of another scene, " .. old.scene)
  end
  for _, fact in ipairs { "parameters", "options" } do
    if old[fact] ~= new[fact] then
      self:refuse(("was made with other %s (%s, and now %s)"):format(fact, old[fact], new[fact]))
    end
  end
  return old.source ~= new.source, code_of(old.source or "") ~= code_of(new.source)
end

---@param label string
---@param digests table<string, string> a cache of files' digests, by path
---@return string? path of a file that has changed since the case read it
function Origin:changed_input(label, digests)
  for _, input in ipairs(self.inputs[label] or {}) do
    local path, digest = table.unpack(input)
    digests[path] = digests[path] or core.digest_file(path) or digest
    if digests[path] ~= digest then return path end
  end
end

function Origin:save()
  local rows = {}
  for i, fact in ipairs(check.sorted_keys(self.facts)) do
    rows[i] = { fact, self.facts[fact], "", "" }
  end
  for _, label in ipairs(self.labels) do
    rows[#rows + 1] = { "case", label }
    for _, input in ipairs(self.inputs[label] or {}) do
      rows[#rows + 1] = { "input", label, table.unpack(input) }
    end
  end
  for _, column in ipairs(check.sorted_keys(self.columns)) do
    rows[#rows + 1] = { "column", column, self.columns[column] }
  end
  files.write(self.folder .. "/sweep.origin", csv.encode(rows))
end

return Origin
