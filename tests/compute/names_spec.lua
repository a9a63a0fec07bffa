require "mpmrt.spec"
local mpm = require "mpmrt"
local probe = require "probe"
local refuses = require "support.refuses"

local GLSL = [[
  layout(local_size_x = 1) in;
  layout(std430) buffer results { float result[]; };
  layout(std430) buffer unused_block { float nothing[]; };
  uniform float gain, unused;
  #if 0
  uniform float switched_off;
  #endif
  // No uniform is called remark.
  void main() { float local = gain; result[0] = local; }
]]

describe("a name that the runtime passes to one of its own kernels", function()
  local function pass(call, name)
    local sim <close> = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.25 }
    probe.pass_name(sim, GLSL, call, name)
  end

  it("may be unused, or declared in a branch that is switched off", function()
    for _, name in ipairs { "gain", "unused", "switched_off" } do
      pass("set", name)
    end
    pass("bind", "results")
    pass("bind", "unused_block")
  end)

  it("is an error if nothing declares it, which does not outlast its call", function()
    for _, name in ipairs { "gian", "gai", "remark", "local", "results" } do
      local message = ("named.comp declares no uniform named '%s'"):format(name)
      refuses(message, function() pass("set", name) end)
    end
    refuses("named.comp declares no buffer named 'result'", function() pass("bind", "result") end)
    pass("set", "gain")
  end)

  it("may be anything if it is only offered", function() pass("offer", "gian") end)
end)
