local mpm = require "mpmrt"
local refuses = require "support.refuses"
local shell = require "support.shell"

local BLUE, ORANGE = { 0x00, 0x72, 0xb2 }, { 0xd5, 0x5e, 0x00 } -- of the first and second series

local function table_of(columns, ...)
  local t = mpm.table(columns)
  for _, row in ipairs { ... } do
    t:add(row)
  end
  return t
end

-- The centre of each run of pixel columns that has a colour in it, from the left, above the key.
local function marks(t, settings, color)
  local folder <close> = shell.folder()
  t:plot(folder / "new/plot.png", settings)
  local width, height, pixel = shell.picture(folder / "new/plot.png")
  local found, last = {}, -math.huge
  for x = 0, width - 1 do
    for y = 0, height - 50 do
      local r, g, b = pixel(x, y)
      if math.abs(r - color[1]) + math.abs(g - color[2]) + math.abs(b - color[3]) < 40 then
        if x > last + 3 then found[#found + 1] = { x = 0, y = 0, count = 0 } end
        local mark = found[#found]
        mark.count, last = mark.count + 1, x
        mark.x, mark.y = mark.x + (x - mark.x) / mark.count, mark.y + (y - mark.y) / mark.count
      end
    end
  end
  return found
end

-- Where the second of three marks lies between the others.
local function assert_shares(x, y, found)
  assert.equal(3, #found)
  local a, b, c = table.unpack(found)
  assert.near(x, (b.x - a.x) / (c.x - a.x), 0.01)
  assert.near(y, (b.y - a.y) / (c.y - a.y), 0.01)
end

describe("a plot #tools #linux", function()
  local powers = table_of({ "x", "y", "z" }, { 1, 2, 3 }, { 3, 20, 50 }, { 9, 200, 100 })

  it("puts points where linear and logarithmic axes have them", function()
    assert_shares(2 / 8, 18 / 198, marks(powers, { y = "y", style = "points" }, BLUE))
    assert_shares(2 / 8, 1 / 2, marks(powers, { y = "y", style = "points", log = "y" }, BLUE))
    assert_shares(1 / 2, 1 / 2, marks(powers, { y = "y", style = "points", log = "xy" }, BLUE))
  end)

  it("draws each column of numbers, in its own style", function()
    local settings = { style = { z = "points" } }
    assert.is_true(table.remove(marks(powers, settings, BLUE)).count > 500) -- a line, not a dot
    assert_shares(2 / 8, 47 / 97, marks(powers, settings, ORANGE))
  end)

  it(
    "takes any column as x",
    function()
      assert_shares(47 / 97, 2 / 8, marks(powers, { x = "z", y = "x", style = "points" }, BLUE))
    end
  )

  it("spaces text evenly, in the order of the rows", function()
    local t = table_of({ "transfer", "kept" }, { "pic", 0 }, { "flip 95%s", 0.9 }, { "apic", 1 })
    assert_shares(1 / 2, 0.9, marks(t, nil, BLUE))
  end)

  it("takes quotes and backquotes in a title as text", function()
    local folder <close> = shell.folder()
    powers:plot(folder / "a.png", { title = ('"\n`touch %s` \\'):format(folder / "ran") })
    assert.matches("^\137PNG", shell.read(folder / "a.png"))
    assert.is_nil(shell.read(folder / "ran"))
  end)

  it("warns of the values that it cannot show", function()
    local folder <close> = shell.folder()
    local code = "t = mpm.table { 'x', 'e' } t:add { 1, 1 } t:add { 2, 0 } t:add { 3, 0 / 0 }\n"
      .. ("t:plot(%q, { log = 'y' })"):format(folder / "a.png")
    local status, _, messages = shell.code(code)
    assert.equal(0, status)
    assert.matches(":2: warning: .* 2 of the 3 values of 'e', first in row 2", messages)
  end)
end)

describe("a plot", function()
  it("says what to install if gnuplot is missing #linux", function()
    local folder <close> = shell.folder()
    local code = ("t = mpm.table { 'x', 'y' } t:add { 1, 2 } t:plot %q"):format(folder / "a.png")
    local command = ("PATH=%s %s -e %s"):format(folder.path, shell.mpmrt, shell.quote(code))
    local status, _, messages = shell.run(command)
    assert.equal(1, status)
    assert.matches(":1: a plot needs gnuplot on the PATH; on Debian, apt%-get install", messages)
  end)

  it("refuses bad settings", function()
    local t = table_of({ "name", "error", "note" }, { "a", 1, 2 }, { "b", 2, "n/a" })
    for text, settings in pairs {
      ["did you mean 'title'"] = { titel = "a" },
      ["title must be a string"] = { title = 1 },
      ["did you mean 'error'"] = { y = "eror" },
      ["y must be a column's name or a list"] = { y = {} },
      ["did you mean 'points'"] = { style = "point" },
      ["style key 'note'"] = { y = "error", style = { note = "lines" } },
      ["log axis 'z'"] = { log = "z" },
      ["'name' holds text"] = { log = "x" },
      ["row 2 of 'note' must be a number, but is the string 'n/a'"] = {},
    } do
      refuses(text, function() t:plot("out/a.png", settings) end)
    end
    refuses("a .png, .svg or .pdf file", function() t:plot "out/a.eps" end)
    refuses("no rows", function() mpm.table({ "x", "y" }):plot "out/a.png" end)
    refuses("numbers besides 'x'", function() table_of({ "x" }, { 1 }):plot "out/a.png" end)
  end)
end)
