-- llvmpipe has shaders of its own. It can run a GPU's too, and these specs hold the two together.
local shell = require "support.shell"

local SCENE = [[
  local mpm = require "mpmrt"
  local function at(x, y) return { x, y, dimension == 3 and x or nil } end
  local sim = mpm.simulation {
    domain = { min = at(0, 0), max = at(1, 1) },
    dx = 1 / 32,
    transfer = transfer,
  }
  sim:add {
    shape = mpm.box { min = at(0.3, 0.01), max = at(0.52, 0.3) },
    material = sim:material(material),
    velocity = at(1, -3),
  }
  sim:step(40)
  print(sim:hash())
]]

-- So many lone drops that a GPU bundles them.
local SPRAY = [[
  local mpm = require "mpmrt"
  local cells = dimension == 3 and 64 or 512
  local function random(low, high)
    local v = {}
    for axis = 1, dimension do v[axis] = low + (high - low) * math.random() end
    return v
  end
  local sim = mpm.simulation {
    domain = { min = random(0, 0), max = random(1, 1) },
    dx = 1 / cells,
    walls = { xmin = "open" },
    tuning = { group_size = group_size },
  }
  math.randomseed(5)
  for _, material in ipairs(materials) do
    local positions, velocities = {}, {}
    for i = 1, 1200 do
      positions[i] = i % 4 == 0 and random(0.5, 0.5 + 5 / cells) or random(0, 1)
      velocities[i] = random(-9, 9)
    end
    sim:add { positions = positions, velocities = velocities, material = sim:material(material) }
  end
  if has_more then
    local ball = mpm.sphere { center = random(0.4, 0.6), radius = 0.3 }
    sim:collider { shape = ball:shell(0.2 / cells) }
    sim:force { kind = "wind", velocity = random(1, 2) }
  end
  sim:step(12)
  print(sim:hash(), sim:health().removed > 0)
]]

-- Lone drops, and 46 particles in nine cells, as near as can be to a node at the corner of four
-- homes. So all jobs are small, and that node has 16.09 particles' mass, with room for 16.
local CROWD = [[
  local mpm = require "mpmrt"
  local sim = mpm.simulation {
    domain = { min = { 0, 0 }, max = { 256, 256 } },
    dx = 1,
    gravity = { 0, 0 },
    tuning = { group_size = group_size },
  }
  local positions = {}
  for n = 0, 24 * 24 - 1 do
    positions[n + 1] = { 8 + 8 * (n % 24), 8 + 8 * (n // 24) }
  end
  for n, count in ipairs { 0, 5, 6, 5, 6, 6, 6, 6, 6 } do
    for _ = 1, count do
      table.insert(positions, { 226 + 0.501 * ((n - 1) % 3 - 1), 226 + 0.501 * ((n - 1) // 3 - 1) })
    end
  end
  sim:add { positions = positions, material = sim:material { model = "dust", density = 1024 } }
  sim:step()
  print(sim:hash(), sim:health().retries > 0)
]]

local function run(variable, script)
  local command = ("%s %s -e %s"):format(variable, shell.mpmrt, shell.quote(script))
  local status, output, messages = shell.run(command)
  assert.equal(0, status, messages)
  return output, messages
end

local AS_CPU, AS_GPU = "unset MPMRT_GPU_SHADERS;", "MPMRT_GPU_SHADERS=1"

describe("a GPU's shaders", function()
  local CASES = {
    ["a liquid"] = "dimension, material = 3, { model = 'fluid' }",
    ["a solid that cracks, with FLIP, in 2D"] = "dimension, transfer, material = 2, 'flip', "
      .. "{ model = 'elastic', fracture_energy = 1 }",
  }
  for name, settings in pairs(CASES) do
    it("give the bits of a CPU's for " .. name, function()
      local hash, messages = run(AS_CPU, settings .. SCENE)
      assert.matches("^%x+\n$", hash)
      assert.same({ hash, messages }, { run(AS_GPU, settings .. SCENE) })
    end)
  end
end)

describe("bundles of small jobs", function()
  local CASES = {
    ["change no bit of spray"] = "dimension, materials = 3, { { model = 'fluid' } }" .. SPRAY,
    ["change none beside a thin wall, in wind, in 2D"] = "dimension, has_more = 2, true "
      .. "materials = { { model = 'dust' }, { model = 'elastic' } }"
      .. SPRAY,
    ["do not hide a node that overflows"] = CROWD,
  }
  for name, script in pairs(CASES) do
    it(name, function()
      local expected = run(AS_CPU, "group_size = 40 " .. script) -- which has no bundles
      assert.matches("^%x+\ttrue\n$", expected)
      assert.equal(expected, run(AS_GPU, script))
    end)
  end
end)

describe("a run in parts, as a slow GPU takes it,", function()
  local STIRRED = [[
    local sim = mpm.simulation {
      domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } },
      dx = 1 / 32,
      solver = solver,
    }
    if in_parts then require("probe").shorten_parts(sim) end
    local tank = mpm.box { min = { 0, 0, 0 }, max = { 0.6, 0.3, 0.5 } }
    sim:add { shape = tank, material = sim:material { "water", bulk_modulus = 1e5 } }
    local corners = { { 0.2, 0.1, 0.1 }, { 0.6, 0.1, 0.1 }, { 0.2, 0.5, 0.1 }, { 0.2, 0.1, 0.5 } }
    local faces = { { 1, 3, 2 }, { 1, 2, 4 }, { 1, 4, 3 }, { 2, 3, 4 } }
    sim:collider { shape = mpm.mesh { vertices = corners, triangles = faces } }
    sim:step(3)
    sim:render(picture, { width = 96, height = 96 })
    print(sim:hash(), sim:totals().mass)
  ]]
  for _, solver in ipairs { "mpm", "sph" } do
    it("changes no bit of a bake, a picture or the solver " .. solver, function()
      local folder <close> = shell.folder()
      local function results(in_parts)
        local settings = ("package.cpath, solver, in_parts, picture = %q, %q, %s, %q"):format(
          package.cpath,
          solver,
          in_parts,
          folder / "a.png"
        )
        local output = run(AS_GPU, settings .. STIRRED)
        return { output, shell.read(folder / "a.png") }
      end
      assert.same(results(false), results(true))
    end)
  end
end)
