local mpm = require "mpmrt"
local scenes = require "support.scenes"

local NAN = 0 / 0
local SQUARE = { min = { 0, 0 }, max = { 1, 1 } }
local CORNER = mpm.box { min = { 0, 0 }, max = { 0.25, 0.25 } }

-- Each is a line of a script, with what its error must say.
local MISTAKES = {
  {
    "mpm.simulation { domain = SQUARE, gravty = { 0, 0 } }",
    "'gravty'; did you mean 'gravity'?",
  },
  { "mpm.simulation {}", "needs domain.min" },
  { "mpm.simulation { SQUARE }", "without a name" },
  { "mpm.simulation { domain = { min = { 1, 0 }, max = { 0, 1 } } }", "inside out" },
  { "mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1, 1 } } }", "a vector of 2" },
  {
    "mpm.simulation { domain = SQUARE, dx = NAN }",
    "dx must be a finite number from 1e-10 to 1e+10 m, but is NaN",
  },
  { "mpm.simulation { domain = SQUARE, dx = '0.1' }", "but is the string '0.1'" },
  { "mpm.simulation { domain = SQUARE, dx = 1e-9 }", "memory" },
  { "mpm.simulation { domain = SQUARE, walls = 'stiky' }", "did you mean 'sticky'?" },
  { "mpm.simulation { domain = SQUARE, walls = { ymin = -1 } }", "walls.ymin must be" },
  { "mpm.simulation { domain = SQUARE, walls = { zmin = 'open' } }", "the domain is 2D" },
  { "mpm.sphere { center = { 0, 0 }, radius = -1 }", "greater than 0 m" },
  { "mpm.box { min = { 0, 'a' }, max = { 1, 1 } }", "min must hold numbers" },
  { "sim:material 'watr'", "unknown preset 'watr'; did you mean 'water'?" },
  {
    "sim:material { 'water', density = -1 }",
    "density must be a finite number greater than 0 kg/m^3",
  },
  { "sim:material { 'jelly', viscosity = 1 }", "the model 'elastic' has no viscosity" },
  { "sim:material { model = 'elastic', poisson_ratio = 0.5 }", "from 0 to 0.499" },
  { "sim:material()", "needs the name of a preset" },
  { "water.viscosity = NAN", "viscosity must be" },
  {
    "sim:add { shape = mpm.sphere { center = { 3, 3 }, radius = 1 }, material = water }",
    "wholly outside",
  },
  {
    "sim:add { shape = mpm.sphere { center = { 0, 0, 0 }, radius = 1 }, material = water }",
    "the shape is 3D",
  },
  {
    "sim:add { shape = CORNER, material = 'water' }",
    "material must be a material of this simulation",
  },
  {
    "sim:add { shape = CORNER, material = CORNER }",
    "a material is needed, and this is a shape",
  },
  { "sim:add { shape = CORNER, material = select(2, scenes.puddle()) }", "another simulation" },
  { "sim:add { shape = CORNER, material = water, per_cell = 5 }", "such as 4 or 9" },
  {
    "sim:add { shape = CORNER, material = water, velocity = function() return 1 end }",
    "must return a vector",
  },
  {
    "sim:add { shape = CORNER, material = water, velocity = function() error 'mine' end }",
    "mine",
  },
  {
    "sim:add { shape = CORNER, material = water, velocity = function() sim:close() end }",
    "from inside it",
  },
  {
    "sim:add { positions = { { 0.5, 2 } }, material = water }",
    "y = 2 in row 1, outside the domain",
  },
  { "sim:add { positions = { { 0.5, NAN } }, material = water }", "NaN in row 1" },
  { "sim:add { positions = { { 0, 0 }, { 1 } }, material = water }", "and 1 in row 2" },
  {
    "sim:add { positions = { { 0, 0 } }, masses = { 1, 2 }, material = water }",
    "masses has 2 rows",
  },
  { "sim:step(-1)", "at least 0" },
  { "sim:advance(NAN)", "must be finite" },
  { "sim.step(1)", "with a colon" },
  { "sim:advanse(1)", "did you mean 'advance'?" },
  { "sim:read 'postion'", "did you mean 'position'?" },
  { "sim:write('id', sim:read 'id')", "id cannot be written" },
  { "sim:write('velocity', { { 0, 0 } })", "has 1 rows, and needs 64" },
  { "sim.time = 1", "can be read, but not assigned" },
  { "sim.dx = 1", "fixed when the simulation is made" },
  { "sim.gravity = { 0, 0, 0 }", "a vector of 2" },
  { "sim.gravity.y = 0", "assign the whole vector" },
  { "sim.walls.ymax = 'open'", "walls.ymax cannot be assigned" },
  { "sim:run { durration = 1 }", "did you mean 'duration'?" },
  { "sim:run { duration = 1, fps = 0 }", "fps must be" },
  { "sim:run { duration = 1, view = { zom = 2 } }", "did you mean 'zoom'?" },
  { "sim:run {}", "needs a duration" },
  { "sim:render '/dev/null/picture.png'", "cannot write /dev/null/picture.png" },
}

describe("a mistake is an error at its line, and changes nothing:", function()
  for _, mistake in ipairs(MISTAKES) do
    it(mistake[1], function()
      local sim <close>, water = scenes.puddle()
      local names = {
        mpm = mpm,
        sim = sim,
        water = water,
        scenes = scenes,
        NAN = NAN,
        SQUARE = SQUARE,
        CORNER = CORNER,
      }
      local script =
        assert(load("\n" .. mistake[1], "=scene.lua", "t", setmetatable(names, { __index = _G })))
      local before = sim:hash()
      local ok, message = pcall(script)
      assert.is_false(ok)
      assert.matches("^scene.lua:2: ", message)
      assert.matches(mistake[2], message, 1, true)
      assert.same(
        { before, 0, 1e-3, -9.81 },
        { sim:hash(), sim.time, water.viscosity, sim.gravity.y }
      )
    end)
  end
end)

describe("a simulation", function()
  it("refuses a shape that cannot fit in memory, and goes on", function()
    local sim <close> = scenes.tank(3, { dx = 1 / 4000 })
    local water = sim:material "water"
    local ball = mpm.sphere { center = { 0.5, 0.5, 0.5 }, radius = 0.5 }
    assert.error_matches(
      function() sim:add { shape = ball, material = water } end,
      "fit in GPU memory"
    )
    assert.equal(512, sim:add({ shape = scenes.cube(3, 0, 0.001), material = water }).count)
  end)

  it("that is closed refuses every use, of its parts too", function()
    local sim, water, body = scenes.puddle()
    sim:close()
    sim:close()
    assert.error_matches(function() sim:step() end, "closed")
    assert.error_matches(function() return water.density end, "closed")
    assert.error_matches(function() return body.count end, "closed")
  end)
end)
