local shell = require "support.shell"

-- Scripts cannot require the program's own modules. A grid makes no use of the core.
local function from_source(name)
  if name == "mpmrt.core" then return nil end
  local globals = setmetatable({ require = from_source }, { __index = _G })
  return assert(loadfile(("lua/%s.lua"):format(name:gsub("%.", "/")), "t", globals))()
end
local Grid = from_source "mpmrt.sweep.grid"

local function grid_of(text) return Grid.new { names = { "a" }, overrides = { a = text } } end
local function values_of(text) return table.concat(grid_of(text).values.a, " ") end

describe("a sweep's range", function()
  it("has exact decimal values, up to and with its end", function()
    for text, expected in pairs {
      ["0.01:0.05:0.01"] = "0.01 0.02 0.03 0.04 0.05",
      ["0.1:0.3:0.1"] = "0.1 0.2 0.3",
      ["0.3:-0.2:-0.1"] = "0.3 0.2 0.1 0 -0.1 -0.2",
      ["-1.50 : +1.5 : .75"] = "-1.5 -0.75 0 0.75 1.5",
      ["100:300:100"] = "100 200 300",
      ["1e5:2E5:5e+4"] = "1e5 1.5e5 2e5",
      ["1e-20:3e-20:1e-20"] = "1e-20 2e-20 3e-20",
      ["1,2:4:1,10:30:10"] = "1 2 3 4 10 20 30",
    } do
      assert.equal(expected, values_of(text))
      assert.same({}, grid_of(text).warnings)
    end
  end)

  it("gives the doubles nearest to its values, however long it is", function()
    local values = grid_of("-4.999:5:0.001").values.a
    assert.equal(10000, #values)
    for i, value in ipairs(values) do
      assert.equal((i - 5000) / 1000, tonumber(value)) -- a division rounds correctly
    end
  end)

  it("warns if it falls short of its end, or has one value", function()
    assert.equal("0 0.3 0.6 0.9", values_of "0:1:0.3")
    assert.matches("stops at 0.9", grid_of("0:1:0.3").warnings[1])
    assert.matches("start:end:step.* only the value 0.01", grid_of("0.01:0.01:0.05").warnings[1])
  end)

  it("is not a time, a ratio or a path", function()
    for text in ([[12:30:00 09:15:10 16:9 C:\a:b:c host:/a/b 1:2:3:4 1:2:x 0x1:0x3:1 ::1 "a:b"
      2020-01-01T10:30:15]]):gmatch "%S+" do
      assert.equal(text, values_of(text))
    end
    assert.equal("10:30:15 1:2:0", values_of '"10:30:15","1:2:0"')
  end)

  it("is refused with the reason", function()
    for text, reason in pairs {
      ["1:2:0"] = "has a step of 0",
      ["5:1:1"] = "needs a step of -1;",
      ["1:5:-0.5"] = "needs a step of 0.5;",
      ["0:1:0.0001"] = "has 10001 values, and the limit is 10000",
      ["1:2:1e-18"] = "needs more than 15 digits",
      ["1e400:2e400:1e400"] = "exponent is beyond 300",
      ["1:3:1,2"] = "has the value 2 twice",
    } do
      assert.matches(reason, tostring(select(2, pcall(grid_of, text))), 1, true)
    end
    local huge = { names = { "a", "b" }, overrides = { a = "1:2000:1", b = "1:2000:1" } }
    assert.matches("limit of 1000000 cases", tostring(select(2, pcall(Grid.new, huge))))
  end)

  describe("on the command line", function()
    local function sweep(folder, arguments)
      local scene = "local mpm = require 'mpmrt' mpm.report(mpm.params { dx = 1, at = '' })"
      shell.write(folder / "scene.lua", scene)
      local command = shell.program_in(folder) .. "sweep scene.lua " .. arguments
      local status, _, messages = shell.run(command)
      return status, messages, shell.read(folder / "out/sweep.csv")
    end

    it("names the same cases as a list", function()
      local folder <close> = shell.folder()
      sweep(folder, [[dx=0.1,0.30 'at="10:30:15"']])
      local _, messages, rows = sweep(folder, [[dx=0.1:0.3:0.1 'at="10:30:15"']])
      assert.matches("1 done, 0 failed, 2 skipped", messages)
      assert.matches("\n0.2,10:30:15,ok,,10:30:15,0.2\n$", rows)
    end)

    it("is refused for text, as other colons are for a number", function()
      for arguments, reason in pairs {
        ["at=10:40:15"] = "at takes text, but 10:40:15 is a range",
        ["dx=1,2:5"] = "but is '2:5'; a range is start:end:step",
      } do
        local folder <close> = shell.folder()
        local status, messages, rows = sweep(folder, arguments)
        assert.matches(reason, messages, 1, true)
        assert.same({ 2 }, { status, rows })
      end
    end)
  end)
end)
