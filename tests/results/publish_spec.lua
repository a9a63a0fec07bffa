local mpm = require "mpmrt"
local refuses = require "support.refuses"
local shell = require "support.shell"

local BLUE, ORANGE = { 0x00, 0x72, 0xb2 }, { 0xd5, 0x5e, 0x00 } -- of the first and second series
local TO_PNG = {
  png = "true",
  svg = "rsvg-convert a.svg -o a.png",
  pdf = "pdftoppm -png -singlefile -scale-to 960 a.pdf a",
}
local TO_TEXT = { svg = "xmllint --xpath 'string(/)' a.svg", pdf = "pdftotext -raw a.pdf -" }

local function table_of(columns, ...)
  local t = mpm.table(columns)
  for _, row in ipairs { ... } do
    t:add(row)
  end
  return t
end

local function run_in(folder, command)
  local status, output, messages = shell.run(("cd %s; %s"):format(folder.path, command))
  assert.same({ 0, "" }, { status, messages })
  return output
end

-- For each colour, the bounds of each run of pixel columns that has it, from the left. The
-- picture's key is left out.
local function boxes(t, settings, format, ...)
  local folder <close> = shell.folder()
  t:plot(folder / ("a." .. format), settings)
  run_in(folder, TO_PNG[format])
  local width, height, pixel = shell.picture(folder / "a.png")
  local found = {}
  for i, color in ipairs { ... } do
    local list, box = {}, nil
    for x = 0, width - 1 do
      for y = 0, height - 60 do
        local r, g, b = pixel(x, y)
        if (r - b) / (color[1] - color[3]) > 0.4 and math.abs(g - color[2]) < 100 then
          if not box or x > box.right + 3 then
            box = { left = x, top = y, bottom = y }
            table.insert(list, box)
          end
          box.right, box.top, box.bottom = x, math.min(box.top, y), math.max(box.bottom, y)
          box.x, box.y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        end
      end
    end
    found[i] = list
  end
  return table.unpack(found)
end

local function share(low, value, high) return (value - low) / (high - low) end

describe("a plot to publish #tools #linux", function()
  local study = table_of(
    { "x", "y", "sd", "low", "high", "cost" },
    { 1, 10, 1, 9.5, 12, 1000 },
    { 2, 14, 3, 13, 15, 100 },
    { 5, 20, 2, 16, 21, 1 }
  )

  for format in pairs(TO_PNG) do
    it("has error bars and a second axis to scale, as " .. format, function()
      local settings = { y = "y", y_error = "sd", y2 = "cost", log = "y2", style = "points" }
      local bars, costs = boxes(study, settings, format, BLUE, ORANGE)
      assert.same({ 3, 3 }, { #bars, #costs })
      local a, b, c = table.unpack(bars)
      assert.near(1 / 4, share(a.x, b.x, c.x), 0.01)
      for value, y in pairs { [11] = b.bottom, [17] = b.top, [9] = a.bottom, [22] = c.top } do
        assert.near(share(10, value, 20), share(a.y, y, c.y), 0.01)
      end
      assert.near(1 / 3, share(costs[1].y, costs[2].y, costs[3].y), 0.01)
      assert.is_true(costs[3].y - costs[1].y > 300) -- the axis is its own, and fits it
    end)

    it("has the same bytes at another time, as " .. format, function()
      local folder <close> = shell.folder()
      local code = "t = mpm.table { 'x', 'y' } t:add { 1, 2 } t:plot(%q, { title = 'σ' })"
      for name, zone in pairs { a = "UTC0", b = "XXX-9" } do
        local quoted = shell.quote(code:format(folder / (name .. "." .. format:upper())))
        assert.equal(0, (shell.run(("TZ=%s %s -e %s"):format(zone, shell.mpmrt, quoted))))
      end
      local bytes = shell.read(folder / ("a." .. format:upper()))
      assert.is_true(bytes == shell.read(folder / ("b." .. format:upper())))
      assert.is_nil(bytes:find "Date" or bytes:find(os.date "!%Y%m%d") or bytes:find "tIME")
    end)
  end

  it("draws bars between two columns, and along x", function()
    local settings = { y = "y", y_error = { "low", "high" } }
    local a, b, c = table.unpack((boxes(study, settings, "svg", BLUE)))
    assert.near(share(9.5, 12, 21), share(a.bottom, a.top, c.top), 0.01)
    assert.near(share(9.5, 16, 21), share(a.bottom, c.bottom, c.top), 0.01)
    assert.near(share(9.5, 13, 21), share(a.bottom, b.bottom, c.top), 0.01)
    local wide = table_of({ "x", "y", "dx" }, { 1, 1, 0.5 }, { 4, 2, 1 })
    a, b = table.unpack((boxes(wide, { x_error = "dx" }, "svg", BLUE)))
    assert.near(share(0.5, 1.5, 5), share(a.left, a.right, b.right), 0.01)
    assert.near(share(0.5, 3, 5), share(a.left, b.left, b.right), 0.01)
  end)

  for format, command in pairs(TO_TEXT) do
    it("keeps quotes, markup and Unicode as text, as " .. format, function()
      local folder <close> = shell.folder()
      local settings = {
        title = [[</text><b>"it's"</b> &amp; &#x41; <!-- ]] .. "]]>",
        x_label = [[a_b^2 {/Symbol s} \U+221E \n \101 @x $y]],
        y_label = "σ² µm Ж é — ∞",
        y2_label = ("`touch %s` #"):format(folder / "ran"),
        y2 = "<i>100%d</i>",
      }
      local t = table_of({ "x", "a & b", settings.y2 }, { "50%s <", 1, 2 }, { "(\\", 2, 1 })
      t:plot(folder / ("a." .. format), settings)
      local text = run_in(folder, command):gsub("\n", " ") -- pdftotext splits upright text
      for _, expected in ipairs { "a & b", "50%s <", "(\\" } do
        assert.matches(expected, text, 1, true)
      end
      for _, expected in pairs(settings) do
        assert.matches(expected, text, 1, true)
      end
      assert.is_nil(shell.read(folder / "ran"))
    end)
  end

  it("spells out what it cannot draw, and warns", function()
    local folder <close> = shell.folder()
    local code = "t = mpm.table { 'x', 'y' } t:add { 1, 2 } "
      .. "t:plot(%q, { title = 'a\\1\\xB5 é', x_label = 'b\\u{10FFF0}' })"
    for format, label in pairs { svg = "b\u{10FFF0}", pdf = "b<U+10FFF0>" } do
      local _, _, messages = shell.code(code:format(folder / ("a." .. format)))
      assert.matches("is not UTF-8, so it reads 'a\\x01\\xB5 é'", messages, 1, true)
      assert.equal(format == "pdf", messages:find "the installed fonts lack" ~= nil)
      local text = run_in(folder, TO_TEXT[format])
      assert.matches("a\\x01\\xB5 é", text, 1, true)
      assert.matches(label, text, 1, true)
    end
  end)

  it("warns of the bars that it cannot show whole", function()
    local folder <close> = shell.folder()
    local code = "t = mpm.table { 'x', 'y', 'e' } t:add { 1, 1, 0 / 0 } t:add { 2, 1, 2 } "
      .. "t:add { x = 3, y = 1 } t:plot(%q, { y_error = 'e', log = 'y' })"
    local status, _, messages = shell.code(code:format(folder / "a.svg"))
    assert.equal(0, status)
    assert.matches("leaves out 1 of the 2 error bars of 'y', first in row 1", messages)
    assert.matches("cuts off 1 of the 2 error bars of 'y', first in row 2", messages)
  end)
end)

describe("a plot to publish", function()
  it("refuses bad error bars, and a bad second axis", function()
    local t = mpm.table { "x", "a", "b", "sd", "minus", "name", "empty" }
    t:add { x = 1, a = 5, b = 6, sd = 1, minus = -1, name = "one" }
    for text, settings in pairs {
      ["did you mean 'sd'"] = { y_error = "sdd" },
      ["such as { a = ... }"] = { y = { "a", "b" }, y_error = "sd" },
      ["y_error key 'b'"] = { y = "a", y_error = { b = "sd" } },
      ["y_error must be a column's name, or a list of the two"] = { y = "a", y_error = 0.1 },
      ["x_error must be a column's name"] = { y = "a", x_error = { "sd" } },
      ["the y_error of 'a' must be"] = { y = "a", y_error = { a = 1 } },
      ["the error in row 1 of 'minus' must be at least 0"] = { y = "a", y_error = "minus" },
      ["row 1 of 'name' must be a number"] = { y = "a", y_error = "name" },
      ["in row 1, 5 is not between -1 and 1"] = { y = "a", y_error = { "minus", "sd" } },
      ["cannot have error bars, since 'name'"] = { x = "name", x_error = "sd" },
      ["'a' is in both y and y2"] = { y = "a", y2 = "a" },
      ["y2 must be a column's name"] = { y2 = true },
      ["no y2 to name its columns"] = { log = { "x", "y2" } },
      ["nothing to plot on y2"] = { y = "a", y2 = "empty" },
    } do
      refuses(text, function() t:plot("out/a.svg", settings) end)
    end
  end)
end)
