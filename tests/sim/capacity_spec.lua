-- Particles that outgrow their storage blocks. The specs lower the GPU's limit on a block.
local mpm = require "mpmrt"
local probe = require "probe"
local scenes = require "support.scenes"
local shell = require "support.shell"

-- Calls `run` with an empty simulation, while a storage block holds only that many bytes.
local function with_blocks_of(bytes, dimension, run)
  local sim <close> = scenes.tank(dimension, { dx = 1 / 32, dt = 2e-4 })
  local usual = probe.limit_blocks(sim, bytes or mpm.info().max_buffer_bytes)
  local ran, result = pcall(run, sim)
  probe.limit_blocks(sim, usual)
  assert(ran, result)
  return result
end

local function add_water(sim, dimension, side, per_cell)
  local material = sim:material { model = "fluid", bulk_modulus = 2e4 }
  local shape = scenes.cube(dimension, 0, side)
  return sim:add { shape = shape, material = material, per_cell = per_cell, jitter = 0.5 }
end

describe("particles that outgrow four storage blocks", function()
  -- A lane of 16,384 particles has 262,144 bytes, so no block holds even one.
  local SMALL = 200000

  it("are stepped, removed, read, written, drawn and saved to the same bits", function()
    local folder = shell.folder()
    local function run(sim)
      add_water(sim, 2, 0.5, 64)
      assert.equal(16384, sim.count)
      local ball = mpm.sphere { center = { 0.56, 0.2 }, radius = 0.05 }
      local paddle = sim:collider { shape = ball, velocity = { -2, 0 } }
      sim:sink { shape = ball:translate { -0.3, 0.33 } }
      sim:write("velocity", sim:read "position")
      sim:step(20)
      local snapshot <close> = sim:snapshot()
      sim:save(folder / "half.mpm")
      sim:step(20)
      local hash = sim:hash()
      for _, saved in ipairs { snapshot, folder / "half.mpm" } do
        sim:restore(saved)
        sim:step(20)
        assert.equal(hash, sim:hash())
      end
      assert(sim.count < 16384 and paddle.force.x > 0)
      assert.near(0, sim:ledger().residual.mass, 1e-6 * sim:totals().mass)
      probe.limit_blocks(sim, 1 << 27) -- for the picture's own buffers; the banks stay as they are
      sim:render(folder / "a.png", { width = 48, height = 48 })
      local picture = shell.read(folder / "a.png")
      return { hash, sim:read("affine"):bytes(), sim:totals(), paddle.force.x, picture }
    end
    assert.same(with_blocks_of(nil, 2, run), with_blocks_of(SMALL, 2, run))
  end)

  it("keep their bits in 3D as they grow from one block to several, and beyond", function()
    local function run(sim)
      local material, hashes = sim:material { model = "fluid", bulk_modulus = 2e4 }, {}
      for i, cells in ipairs { 4, 5, 6 } do -- 1,728 particles, then 5,103 and 10,935
        local shape = scenes.cube(3, 0, cells / 32):translate { (i - 1) / 4, 0, 0 }
        sim:add { shape = shape, material = material, per_cell = 27 }
        hashes[i] = sim:hash()
      end
      sim:step(10)
      return { hashes, sim:hash() }
    end
    assert.same(with_blocks_of(nil, 3, run), with_blocks_of(SMALL, 3, run))
  end)

  it("are refused at once if a block cannot hold a word for each", function()
    with_blocks_of(60000, 2, function(sim)
      assert.error_matches(function() add_water(sim, 2, 0.5, 64) end, "fit in GPU memory")
      assert.equal(4096, add_water(sim, 2, 0.25, 64).count)
    end)
  end)
end)
