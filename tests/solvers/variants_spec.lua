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

describe("a GPU's shaders", function()
  local CASES = {
    ["a liquid"] = "dimension, material = 3, { model = 'fluid' }",
    ["a solid that cracks, with FLIP, in 2D"] = "dimension, transfer, material = 2, 'flip', "
      .. "{ model = 'elastic', fracture_energy = 1 }",
  }
  for name, settings in pairs(CASES) do
    it("give the bits of a CPU's for " .. name, function()
      local command = ("%s -e %s"):format(shell.mpmrt, shell.quote(settings .. SCENE))
      local status, hash, messages = shell.run("unset MPMRT_GPU_SHADERS; " .. command)
      assert.equal(0, status, messages)
      assert.matches("^%x+\n$", hash)
      assert.same({ 0, hash, messages }, { shell.run("MPMRT_GPU_SHADERS=1 " .. command) })
    end)
  end
end)
