local mpm = require "mpmrt"
local refuses = require "support.refuses"
local traced = require "support.traced"

describe("what cannot be traced", function()
  local sim
  before_each(function() sim = traced.simulation() end)
  after_each(function() sim:close() end)

  local count, log, heights = 0, {}, { 1, 2, 3 }

  -- Each function's fault is on the line after its first.
  local CASES = {
    ["cannot assign count, a variable from outside it"] = function(x)
      count = count + 1
      return x
    end,
    ["cannot change a table from outside it"] = function(x)
      log[1] = x
      return x
    end,
    ["a table from outside it: copy"] = function(x)
      table.insert(log, x.x)
      return x
    end,
    ["cannot assign the global leaked"] = function(x)
      leaked = x -- luacheck: ignore 111
      return x
    end,
    ["math.random: draw the numbers first"] = function(x)
      local scale = math.random()
      return scale * x
    end,
    ["cannot be a table's key: use mpm.sampled"] = function(x)
      local height = heights[math.floor(x.x)]
      return height and x
    end,
    ["bounds must be plain numbers: loop to a fixed bound"] = function(x)
      for _ = 1, x.x do
        x = x / 2
      end
      return x
    end,
    ["write a for loop of a fixed length"] = function(x)
      while x.x > 0.001 do
        x = x / 2
      end
      return x
    end,
    ["cannot use time of a simulation, which may change: pass it in params"] = function(x)
      local time = sim.time
      return time * x
    end,
    ["too high (a traced value leads here"] = function(x)
      if x.y > 1 then error "too high" end
      return x
    end,
    ["did you mean 'gain'"] = function(x, _, _, p)
      local gain = p.gian
      return gain * x
    end,
    ["the parameter anchor can only be read"] = function(x, _, _, p)
      p.anchor.x = 1
      return x
    end,
    ["cannot become text"] = function(x)
      local text = "at " .. x.x
      return #text * x
    end,
    ["which is written in C"] = function(x)
      local now = os.clock()
      return now * x
    end,
    ["this needs two vectors"] = function(x)
      local sum = x + 1
      return sum
    end,
    ["attempt to call a nil value (perhaps 'normalized')"] = function(x)
      local unit = x:normalized()
      return unit
    end,
    ["entry 1 of this list is nil"] = function(x)
      local length = #{ x.z, 1 }
      return length * x
    end,
    ["on one side of a traced branch"] = function(x)
      local scale = 2 * (x.x > 0 and 1 or nil)
      return scale * x
    end,
  }
  for text, func in pairs(CASES) do
    it("says: " .. text, function()
      local _, message = pcall(sim.force, sim, { func, params = { gain = 1, anchor = { 0, 0 } } })
      assert.matches(text, message, 1, true)
      local line = debug.getinfo(func, "S").linedefined + 1
      assert.matches("^[^:]*refusals_spec.lua:" .. line .. ": ", message)
      assert.same({ 0, {} }, { count, log })
    end)
  end

  it("is a result of the wrong type, on any path", function()
    refuses("must be a vector of 2 numbers, but is a number", function()
      sim:force(function(x) return x.x end)
    end)
    refuses("but is not on every path", function()
      sim:force(function(x)
        if x.x > 0.5 then return x end
      end)
    end)
  end)

  it("is an assignment that the step could not keep", function()
    for text, update in pairs {
      ["the field density can only be read"] = function(p) p.density = 1 end,
      ["did you mean 'velocity'"] = function(p) p.velocty = p.position end,
      ["material must be a whole number"] = function(p) p.material = p.mass end,
      ["update returns nothing"] = function(p) return p.velocity end,
      ["may pass 2^31"] = function(p) p.mass = p.id * 2654435761 % 1000 end,
      ["floats cannot hold 1e-300"] = function(p) p.mass = math.max(p.mass, 1e-300) end,
    } do
      refuses(text, function() sim:kernel(update) end)
    end
    sim:field { name = "hits", type = "uint" }
    refuses("NaN", function()
      sim:kernel(function(p) p.hits = p.hits - 1 end)
    end)
    refuses("NaN", function()
      sim:kernel(function(p) p.hits = math.floor(2e10 * p.position.x) end)
    end)
    refuses("out of range for a field of uint", function()
      sim:kernel(function(p) p.hits, p.velocity = p.hits - 1, { 1, 0 } end)
    end)
  end)

  it("is a whole number above 2^30 that something else has written", function()
    local function last_digit(p) return p.tag % 10 end
    sim:field { name = "tag", type = "uint" }
    sim:kernel "void update(inout Particle p) { p.tag = 1073741824u; }"
    assert.equal(4, sim:max(last_digit))
    sim:kernel "void update(inout Particle p) { if (p.id == 3u) p.tag = 3000000001u; }"
    local most = sim:max(last_digit)
    assert.is_true(most ~= most)
    refuses("gives particle 3 a value", function()
      sim:kernel(function(p) p.velocity = { last_digit(p), 0 } end)
    end)
    sim.grid:channel { name = "digit", scatter = last_digit }
    refuses("NaN", function() sim:step() end)
  end)

  it("is a function too long to trace, or to compile", function()
    refuses("over 10000 operations", function()
      sim:force(function(x)
        for _ = 1, 11000 do
          x[1] = x[1] * x[2]
        end
        return x
      end)
    end)
    refuses("over 1000000 instructions", function()
      sim:force(function()
        repeat
        until false
      end)
    end)
  end)

  it("is an upvalue that changes later, until its force is removed", function()
    local gain, settings = 1, { push = { 1, 0 }, unused = 1 }
    local force = sim:force(function() return gain * mpm.vector(settings.push) end)
    settings.unused, settings.push = 2, { 1, 0 }
    sim:step()
    gain = 2
    refuses("gain has changed since the function at", function() sim:step() end)
    gain, settings.push[2] = 1, 5
    refuses("make it one of the params", function() sim:advance(0.01) end)
    assert.equal(1, sim.steps)
    force:remove()
    sim:step()
  end)
end)
