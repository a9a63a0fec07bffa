local shell = require "support.shell"

local function piped(lines, arguments)
  local input = shell.quote(table.concat(lines, "\n"))
  return shell.run(("printf %%s %s | %s -i %s"):format(input, shell.mpmrt, arguments or ""))
end

describe("the prompt", function()
  it("prints expressions, and joins the lines of a statement", function()
    local lines = { "1 +", "2, 'a'", "function f(x)", "return 2 * x end", "f(mpm.vector {1, 2})" }
    assert.same({ 0, "3\ta\n{ 2, 4 }\n", "" }, { piped(lines) })
  end)

  it("shows what a table holds", function()
    local _, output = piped { "t = { 1, b = { c = 'x' }, ['a b'] = 0.5 } t.t = t", "t" }
    assert.equal('{ 1, ["a b"] = 0.5, b = { c = "x" }, t = { ... } }\n', output)
  end)

  it("goes on after an error", function()
    local status, output, messages = piped { "x = = 1", "mpm.box {}", "7", "if true then" }
    assert.same({ 0, "7\n" }, { status, output })
    assert.matches("^stdin:1: [^\n]*\nstdin:1: [^\n]*min[^\n]*\nstdin:1: [^\n]*<eof>\n$", messages)
  end)

  it("follows a scene, even one that fails", function()
    local folder <close> = shell.folder()
    local path = shell.write(folder / "a.lua", "p = require('mpmrt').params { n = 1 } error 'oh'")
    local status, output, messages = piped({ "p.n" }, path .. " n=4")
    assert.same({ 0, "4\n" }, { status, output })
    assert.matches("a.lua:1: oh", messages)
    assert.equal(2, (piped({}, path .. " m=4")))
    assert.equal(2, (piped({}, "n=4")))
  end)
end)

describe("the prompt on a terminal #tools #linux", function()
  local folder
  before_each(function() folder = shell.folder() end)
  after_each(function() local _ <close> = folder end)

  local function screen() return shell.read(folder / "screen") or "" end

  -- Each step is a pattern that the screen's end must match, and then the keys to type.
  local function session(steps)
    local command = "HOME=%s TERM=xterm timeout 60 script -qefc 'exec %s -i' /dev/null >%s"
    os.remove(folder / "screen")
    command = command:format(folder.path, shell.mpmrt, folder / "screen")
    local keyboard = assert(io.popen(command, "w"))
    for _, step in ipairs(steps) do
      local deadline = os.time() + 30
      repeat
        assert(os.time() < deadline, ("no %q in:\n%s"):format(step[1], screen()))
        os.execute "sleep 0.1"
      until screen():gsub("\r", ""):find(step[1] .. "$")
      keyboard:write(step[2]):flush()
    end
    return select(3, keyboard:close())
  end

  it("edits lines, and recalls them in the next session", function()
    local home, left, up, quit = "\1", "\27[D", "\27[A", "\4"
    assert.equal(0, session { { "> ", "*7" .. home .. "6\n" }, { "\n42\n> ", quit } })
    assert.equal(0, session { { "> ", up .. left .. "1\n" }, { "\n102\n> ", quit } })
  end)

  it("lets Ctrl-C stop a statement or drop a line, again and again", function()
    local status = session {
      { "> ", "sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } } } print(1)\n" },
      { "\n1\n> ", "sim:add { positions = { { .5, .5 } }, material = sim:material 'jelly' }.id\n" },
      { "\n1\n> ", "sim:step() print(2) sim:advance(1e6)\n" },
      { "\n2\n", "\3" },
      { "interrupted\n> ", "print(3) while true do pcall(math.sin, 1) end\n" },
      { "\n3\n", "\3" },
      { "\n3\n.*interrupted\n> ", "for i = 1,\n" },
      { ">> ", "\3" },
      { "\n> ", "n = sim.steps sim:step(5) print(sim.steps - n)\n" },
      { "\n5\n> ", "\4" },
    }
    assert.equal(0, status)
  end)
end)
