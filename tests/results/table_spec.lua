local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local function saved(t)
  local folder <close> = shell.folder()
  t:save(folder / "new/folder/t.csv")
  return shell.read(folder / "new/folder/t.csv")
end

describe("a table", function()
  it("takes rows as lists or by name, and copies them", function()
    local t, row = mpm.table { "time", "energy" }, { 0, 5 }
    t:add(row)
    t:add { energy = 4, time = 1 }
    t:add { time = 2 }
    row[2], t:row(1).energy, t:column("time")[1], t:columns()[1] = 9, 9, 9, 9
    assert.equal(3, #t)
    assert.same({ "time", "energy" }, t:columns())
    assert.same({ 0, 1, 2 }, t:column "time")
    assert.same({ time = 0, energy = 5 }, t:row(1))
    assert.same({ time = 2 }, t:row(3))
  end)

  it("prints in aligned columns", function()
    local t = mpm.table { "transfer", "µ", "ok" }
    t:add { "pic", 1 / 3, true }
    t:add { transfer = "asflip", ["µ"] = 12345678 }
    local lines = {
      "transfer         µ  ok",
      "--------  --------  ----",
      "pic       0.333333  true",
      "asflip    12345678",
    }
    assert.equal(table.concat(lines, "\n"), tostring(t))
  end)

  it("saves CSV as in RFC 4180", function()
    local t = mpm.table { "a,b", "c" }
    t:add { 'say "hi"', "two\nlines" }
    t:add { 0.1, 2 }
    t:add { 2.0, false }
    t:add { 0 / 0, -math.huge }
    t:add { c = 1e300 }
    local lines = '"a,b",c\n"say ""hi""","two\nlines"\n0.1,2\n2.0,false\nnan,-inf\n,1e+300\n'
    assert.equal(lines, saved(t))
  end)

  it("saves doubles that read back bit for bit", function()
    local t, random = mpm.table { "x" }, scenes.random(1)
    for _, x in ipairs { -0.0, 0.1 + 0.2, 5e-324, 1.7976931348623157e308, 2.0 ^ 53 + 2 } do
      t:add { x }
    end
    for _ = 1, 500 do
      t:add { random() * 10 ^ (300 * random()) }
    end
    local read = {}
    for text in saved(t):gmatch "\n([^\n]+)" do
      read[#read + 1] = string.pack("d", tonumber(text))
    end
    assert.equal(("d"):rep(#t):pack(table.unpack(t:column "x")), table.concat(read))
  end)

  it("refuses bad columns", function()
    refuses("a list of column names", function() mpm.table {} end)
    refuses("a list of column names", function() mpm.table { "a", title = "b" } end)
    refuses("a column's name must be some text, but is 2", function() mpm.table { "a", 2 } end)
    refuses("two columns are named 'a'", function() mpm.table { "a", "a" } end)
  end)

  it("refuses a bad row, and stays as it was", function()
    local t = mpm.table { "time", "energy" }
    refuses("needs 2 values (time, energy), but has 1", function() t:add { 1 } end)
    refuses("but has 3", function() t:add { 1, 2, 3 } end)
    refuses("row has no value for 'time'", function() t:add { nil, 2 } end)
    refuses("did you mean 'energy'", function() t:add { enrgy = 1 } end)
    refuses("not both", function() t:add { 1, energy = 2 } end)
    refuses("energy must be a number, string or boolean", function() t:add { 1, { 2, 3 } } end)
    refuses("a row must be a table", function() t:add(1, 2) end)
    refuses("with a colon", function() t.add { 1, 2 } end)
    refuses(":add(row)", function() t[1] = { 1, 2 } end)
    refuses("did you mean 'save'", function() t:safe "t.csv" end)
    refuses("the row must be", function() t:row(1) end)
    assert.equal(0, #t)
  end)

  it("says why it cannot save", function()
    local t, folder <close> = mpm.table { "a" }, shell.folder()
    refuses("the path must be", function() t:save() end)
    refuses("Is a directory", function() t:save(folder.path) end)
    refuses("No space left", function() t:save "/dev/full" end)
  end)
end)

describe("a report", function()
  it("prints its results by name, and a vector by component", function()
    local _, output = shell.code "mpm.report { v = mpm.vector { 1, 0.5 }, ok = true, e = .1 + .2 }"
    assert.equal("e = 0.30000000000000004\nok = true\nv.x = 1\nv.y = 0.5\n", output)
  end)

  it("refuses what is not a named value", function()
    refuses("must be a table", function() mpm.report(1) end)
    refuses("needs a name", function() mpm.report { 1 } end)
    refuses("e must be a number, string, boolean or vector", function() mpm.report { e = {} } end)
  end)
end)
