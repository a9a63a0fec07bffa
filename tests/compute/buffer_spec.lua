require "mpmrt.spec"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"

local function whole_numbers(count, size, seed)
  local list = scenes.random_list(scenes.random(seed), count, size)
  for i, x in ipairs(list) do
    list[i] = math.floor(x)
  end
  return list
end

describe("a buffer", function()
  for name, width in pairs { int = 1, vec2 = 2, vec3 = 3, ivec3 = 3, mat2 = 4, mat3 = 9 } do
    it(("of %s gives back what it was given"):format(name), function()
      local rows = mpm.array(name, whole_numbers(5 * width, 100, width))
      local buffer <close> = mpm.buffer(name, rows)
      assert.same({ 5, name, rows:bytes() }, { #buffer, buffer.type, buffer:read():bytes() })
      buffer:fill(rows:get(2))
      assert.same({ rows:get(2) }, { buffer:read():get(5) })
      buffer:write(rows:totable())
      assert.same({ rows:max() }, { buffer:reduce "max" })
      assert.same({ rows:min() }, { buffer:reduce "min" })
      buffer:fill(3)
      assert.equal(15, (select(width, buffer:reduce "sum")))
    end)
  end

  for _, count in ipairs { 0, 1, 33, 5000, 20000 } do
    it(("of %d rows is scanned, summed and sorted as Lua does it"):format(count), function()
      local list = whole_numbers(count, 1000, count)
      local sums, sum, order = {}, 0, {}
      for i, x in ipairs(list) do
        sums[i], sum, order[i] = sum, sum + x, i
      end
      for _, name in ipairs { "int", "float" } do
        local keys, places, scanned =
          mpm.buffer(name, list), mpm.buffer("uint", order), mpm.buffer(name, list)
        assert.equal(sum, scanned:reduce "sum")
        scanned:scan()
        assert.same(sums, scanned:read():totable())
        keys:sort(places)
        local expected, sorted = table.move(order, 1, count, 1, {}), {}
        table.sort(
          expected,
          function(a, b) return list[a] < list[b] or list[a] == list[b] and a < b end
        )
        for i, place in ipairs(expected) do
          sorted[i] = list[place]
        end
        assert.same({ sorted, expected }, { keys:read():totable(), places:read():totable() })
      end
    end)
  end

  it("refuses mistakes", function()
    local buffer = mpm.buffer("vec2", 2)
    refuses("did you mean 'float'?", function() mpm.buffer("flaot", 1) end)
    refuses("32-bit", function() mpm.buffer("double", 1) end)
    refuses("a whole number", function() mpm.buffer("float", 1.5) end)
    refuses("cannot hold -1", function() mpm.buffer("uint", { -1 }) end)
    refuses("MB of GPU memory", function() mpm.buffer("mat3", 1e11) end)
    refuses("has 1 rows of vec2, and needs 2", function() buffer:write { { 1, 2 } } end)
    refuses("float, int or uint", function() buffer:sort() end)
    refuses("unknown reduction", function() buffer:reduce "mean" end)
    buffer:release()
    buffer:release()
    refuses("released", function() buffer:read() end)
  end)
end)
