local mpm = require "mpmrt"
local refuses = require "support.refuses"

-- The value of a GLSL expression, in a kernel with these declarations and arguments.
local function evaluate(declarations, expression, arguments)
  local source = "buffer result { float r[]; };\n%s\nvoid main() { r[0] = %s; }"
  arguments = arguments or {}
  arguments.result = mpm.buffer("float", 1)
  mpm.kernel(source:format(declarations, expression)):dispatch(1, arguments)
  return arguments.result:read():get(1)
end

describe("a uniform", function()
  it("keeps the initialiser of an array or a struct", function()
    assert.equal(3, evaluate("uniform float w[3] = float[](1, 2, 3);", "w[2]"))
    assert.equal(5, evaluate("uniform mat4[2] w = mat4[](mat4(1), mat4(5));", "w[1][3][3]"))
    assert.equal(3, evaluate("struct P { float a; }; uniform P p = P(3.0);", "p.a"))
  end)

  it("takes a whole array, however little of it is used", function()
    assert.equal(2, evaluate("uniform float w[4];", "w[1]", { w = { 1, 2, 3, 4 } }))
    assert.equal(1, evaluate("const int N = 3; uniform float w[N];", "w[0]", { w = { 1, 2, 3 } }))
    refuses("takes 4", function() evaluate("uniform float w[4];", "w[1]", { w = { 1, 2 } }) end)
  end)
end)

describe("a block", function()
  it("has the length of a short buffer", function()
    local rows = mpm.buffer("float", 3)
    assert.equal(3, evaluate("buffer rows { float x[]; };", "x.length() + x[0]", { rows = rows }))
  end)

  it("of a fixed size takes a buffer of that size", function()
    local rows = mpm.buffer("float", { 1, 2, 3, 4, 5 })
    assert.equal(5, evaluate("buffer rows { float x[5]; };", "x[4]", { rows = rows }))
    local one = { rows = mpm.buffer("float", { 1 }) }
    assert.equal(1, evaluate("buffer rows { float x; };", "x", one))
    refuses("needs", function() evaluate("buffer rows { float x[9]; };", "x[8]", one) end)
  end)

  it("is refused if it pads its rows", function()
    local block = "layout(std140) buffer rows { float x[]; };"
    refuses("std430", function() evaluate(block, "x[1]", { rows = mpm.buffer("float", 8) }) end)
  end)

  it("is std430 by default in a kernel over particles", function()
    local sim <close> = require("support.scenes").puddle()
    local ids = mpm.buffer("uint", sim.count)
    sim:kernel {
      buffers = { ids = ids },
      glsl = "buffer ids { uint id[]; }; void update(inout Particle p) { id[p.id - 1] = p.id; }",
    }
    assert.equal(sim:read("id"):bytes(), ids:read():bytes())
  end)
end)
