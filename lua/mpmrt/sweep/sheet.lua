-- DIR/sweep.csv: a row for each case. People may have saved it from a spreadsheet, so cells are
-- kept as text, and a row that no longer names a case is refused.
local core = require "mpmrt.core"
local csv = require "mpmrt.base.csv"
local files = require "mpmrt.base.files"
local usage = require "mpmrt.base.usage"

---@class mpmrt.Sheet
---@field path string
---@field grid mpmrt.Grid
---@field origin mpmrt.Origin
---@field columns string[]
---@field rows table<string, string>[] cells by column
---@field by_label table<string, table<string, string>> the same rows
local Sheet = {}
Sheet.__index = Sheet

local OWN_COLUMNS = { status = true, message = true }
local SAVE_AS = "save it as UTF-8 CSV, with commas between cells and the column names first"

---@param text string?
---@return string
local function trim(text) return (text or ""):match "^%s*(.-)%s*$" end

---Reads the file, if there is one.
---@param grid mpmrt.Grid
---@param origin mpmrt.Origin
---@return mpmrt.Sheet
function Sheet.open(grid, origin)
  local columns = { table.unpack(grid.names) }
  for _, name in ipairs(columns) do
    if OWN_COLUMNS[name] then
      usage.fail(("cannot sweep '%s', which is a column of sweep.csv already"):format(name))
    end
  end
  table.move({ "status", "message" }, 1, 2, #columns + 1, columns)
  local sheet = { grid = grid, origin = origin, columns = columns, rows = {}, by_label = {} }
  sheet.path = origin.folder .. "/sweep.csv"
  setmetatable(sheet, Sheet):read(files.read(sheet.path) or "")
  return sheet
end

---@param record mpmrt.Record
---@param problem string
function Sheet:refuse(record, problem)
  core.fail(("%s:%d: %s"):format(self.path, record.line, problem))
end

---@param header mpmrt.Record
function Sheet:read_header(header)
  local columns, seen = {}, {}
  for _, cell in ipairs(header) do
    local name = trim(cell)
    if seen[name] then self:refuse(header, ("two columns are named '%s'"):format(name)) end
    if name ~= "" then
      columns[#columns + 1], seen[name] = name, true
    end
  end
  for _, name in ipairs(self.columns) do
    if not seen[name] then
      local found = table.concat(columns, ",")
      self:refuse(header, ("no column is named '%s' in '%s'; %s"):format(name, found, SAVE_AS))
    end
  end
  self.columns = columns
end

---@param header mpmrt.Record
---@param record mpmrt.Record
---@return table<string, string>
function Sheet:read_cells(header, record)
  local row = {}
  for i = 1, math.max(#header, #record) do
    local name = trim(header[i])
    if name ~= "" then
      row[name] = self.grid.values[name] and trim(record[i]) or record[i] or ""
    elseif trim(record[i]) ~= "" then
      self:refuse(record, ("'%s' is in a column with no name; name it"):format(record[i]))
    end
  end
  row.status = trim(row.status):lower()
  return row
end

---@param text string
function Sheet:read(text)
  local records, problem = csv.decode(text)
  if not records then return core.fail(("%s: %s; %s"):format(self.path, problem, SAVE_AS)) end
  local header
  for _, record in ipairs(records) do
    local is_blank = not table.concat(record):find "%S"
    if header and not is_blank then
      self:read_row(self:read_cells(header, record), record)
    elseif not is_blank then
      header = record
      self:read_header(header)
    end
  end
end

---@param row table<string, string>
---@param record mpmrt.Record
function Sheet:read_row(row, record)
  local label = self.grid:label(row)
  if not self.origin.cases[label] then
    local message = "no case %s was run here; restore the values, or delete the row"
    self:refuse(record, message:format(label))
  elseif self.by_label[label] then
    self:refuse(record, ("this is a second row for %s; delete one"):format(label))
  elseif row.status ~= "ok" and row.status ~= "failed" and row.status ~= "outdated" then
    local message = "the status must be ok, failed or outdated, but is '%s'"
    self:refuse(record, message:format(row.status))
  end
  table.insert(self.rows, row)
  self.by_label[label] = row
end

---@param label string
---@return boolean
function Sheet:is_finished(label)
  return self.by_label[label] ~= nil and self.by_label[label].status == "ok"
end

---Columns and rows are placed as if the cases had ended in order, as they do on a single rank.
---@param name string of a result
---@param order number which sorts the column: see mpmrt.Origin's columns
---@return string column which is added if it is new
function Sheet:column_for(name, order)
  name = trim(name)
  if OWN_COLUMNS[name] or self.grid.values[name] then name = "result." .. name end
  local orders, own, later = self.origin.columns, nil, nil
  for i, column in ipairs(self.columns) do
    own = own or column == name and i or nil
    later = later or (orders[column] or 0) > order and i or nil
  end
  if not own then
    table.insert(self.columns, later or #self.columns + 1, name)
  elseif later and later < own and order < (orders[name] or 0) then
    table.insert(self.columns, later, table.remove(self.columns, own))
  end
  orders[name] = math.min(order, orders[name] or order)
  return name
end

---@param label string
---@return table<string, string> row which is added if it is new
function Sheet:row_for(label)
  if self.by_label[label] then return self.by_label[label] end
  local orders, place = self.origin.cases, #self.rows + 1
  while place > 1 and orders[self.grid:label(self.rows[place - 1])] > orders[label] do
    place = place - 1
  end
  self.by_label[label] = {}
  table.insert(self.rows, place, self.by_label[label])
  return self.by_label[label]
end

---Replaces the results of an earlier try, but keeps what the user wrote in columns of their own.
---@param case mpmrt.Case
---@param outcome mpmrt.Outcome
function Sheet:put(case, outcome)
  local label = self.grid:label(case)
  local row = self:row_for(label)
  for column in pairs(self.origin.columns) do
    row[column] = nil
  end
  self.origin.inputs[label] = outcome.inputs
  row.status = outcome.message and "failed" or "ok"
  row.message = (outcome.message or ""):gsub("%s*\n%s*", " ")
  for name, value in pairs(case) do
    row[name] = value
  end
  for place, result in ipairs(outcome.results) do
    local order = self.origin.cases[label] + place / (#outcome.results + 1)
    row[self:column_for(result[1], order)] = result[2]
  end
end

---Marks the rows whose scene or inputs have changed. They keep their results until they run again.
---@param scene string? its name, if its code has changed
---@return integer count
function Sheet:outdate(scene)
  local count, digests = 0, {}
  for label, row in pairs(self.by_label) do
    local changed = row.status == "ok" and (scene or self.origin:changed_input(label, digests))
    if changed then
      row.status, row.message, count = "outdated", changed .. " has changed", count + 1
      self.origin.inputs[label] = nil
    end
  end
  if count > 0 then
    self:write() -- first, so that no old row passes for the new scene's if the sweep is killed
    self.origin:save()
  end
  return count
end

function Sheet:write()
  local lines = { self.columns }
  for i, row in ipairs(self.rows) do
    lines[i + 1] = {}
    for place, name in ipairs(self.columns) do
      lines[i + 1][place] = row[name]
    end
  end
  files.write(self.path, csv.encode(lines))
end

function Sheet:save()
  self.origin:save() -- first, so that every row is a known case whenever the sweep is killed
  self:write()
end

return Sheet
