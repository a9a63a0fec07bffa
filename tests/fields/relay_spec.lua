-- A GPU runs the pressure solve and the nets' steps as relays, and shares sums among its threads.
-- These cases make llvmpipe do the same.
local shell = require "support.shell"

local SPACE = [[
  local function space(settings)
    settings.domain = { min = { 0, 0 }, max = { 1, 1 } }
    settings.gravity = settings.gravity or { 0, 0 }
    return mpm.simulation(settings)
  end
]]

local function numbers_from(script)
  local command = "MPMRT_GPU_SHADERS=1 %s -e %s"
  local status, output, messages =
    shell.run(command:format(shell.mpmrt, shell.quote(SPACE .. script)))
  assert.equal(0, status, messages)
  local numbers = {}
  for word in output:gmatch "%S+" do
    numbers[#numbers + 1] = assert(tonumber(word), output)
  end
  return table.unpack(numbers)
end

describe("a GPU's shaders", function()
  it("end a projection at its tolerance, or at max_iterations", function()
    local through, iterations, cut_short, unconverged = numbers_from [[
      local sim = space { walls = "slip" }
      local sides = { xmin = "inflow", xmax = "open" }
      local air = sim:air { dx = 1 / 80, wind = { 2, 0 }, sides = sides }
      sim:collider { shape = mpm.box { min = { 0.4, -1 }, max = { 0.6, 0.5 } } }
      sim:advance(0.002)
      local velocities, through = air:read "velocity", 0
      for k = 1, 80 do
        through = through + velocities:get(40 * 80 + k) / 80
      end
      print(through, air.iterations)
      air.max_iterations, air.tolerance = 2, 1e-6
      sim:advance(0.002)
      print(air.iterations, sim:health().unconverged)
    ]]
    assert.near(2, through, 1e-3)
    assert.is_true(iterations > 2 and iterations < 12)
    assert.equal(2, cut_short)
    assert.is_true(unconverged > 0)
  end)

  it("stretch a hanging rope as its compliance says", function()
    local sag = numbers_from [[
      local sim = space { dx = 0.025, gravity = { 0, -10 }, dt = 0.01 }
      local ends = { { 0.5, 0.9 }, { 0.5, 0.4 } }
      local rope =
        sim:rope { points = ends, pins = { ends[1] }, stretch_compliance = 0.01, damping = 200 }
      sim:step(10)
      print(0.65 - rope:totals().center_of_mass.y)
    ]]
    local expected = 0.01 * 0.1 * 10 * 0.5 ^ 2 / 3
    assert.near(expected, sag, 0.01 * expected)
  end)

  it("sum two magnets' forces, which fall as r^-3 in 2D", function()
    local near, far = numbers_from [[
      local sim = space { dx = 1 / 64 }
      local function disc(x)
        local shape = mpm.sphere { center = { x, 0.5 }, radius = 0.05 }
        return sim:magnet { shape = shape, magnetisation = { 1e5, 0 }, solid = false }
      end
      local near, far = disc(0.2), disc(0.6)
      print(near.force.x, far.force.x)
    ]]
    local force = 4e-7 * math.pi * (1e5 * math.pi * 0.05 ^ 2) ^ 2 / (math.pi * 0.4 ^ 3)
    assert.near(force, near, 0.01 * force)
    assert.near(-force, far, 0.01 * force)
  end)
end)
