local filled = require "support.filled"
local meshes = require "support.meshes"
local mpm = require "mpmrt"
local shell = require "support.shell"

local function assert_box(min, max, shape)
  local found = shape:bounds()
  assert.near(0, (found.min - min):length() + (found.max - max):length(), 1e-6)
  local size = mpm.vector(max) - min
  assert.near(size.x * size.y * size.z, filled(shape, 0.25), 1e-6)
end

local function as_on_windows(text) return "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n") end

describe("a mesh file", function()
  local MIN, MAX = { 1, 2, 3 }, { 2, 4, 6 }

  it("reads the same in every format", function()
    local folder <close> = shell.folder()
    local box = meshes.box(MIN, MAX)
    local json, data = meshes.gltf(box, nil, "box.bin")
    shell.write(folder / "box.bin", data)
    for name, contents in pairs {
      ["a.obj"] = meshes.obj(box),
      ["b.OBJ"] = as_on_windows(meshes.obj(box)),
      ["a.stl"] = meshes.text_stl(box),
      ["b.STL"] = as_on_windows(meshes.text_stl(box)),
      ["c.STL"] = meshes.binary_stl(box) .. "\n",
      ["a.ply"] = meshes.ply(box),
      ["b.PLY"] = as_on_windows(meshes.ply(box)),
      ["c.ply"] = meshes.ply(box, "<"),
      ["d.ply"] = meshes.ply(box, ">"),
      ["a.gltf"] = json,
      ["b.GLTF"] = json,
      ["a.GLB"] = meshes.glb(box),
    } do
      assert_box(MIN, MAX, mpm.mesh(shell.write(folder / name, contents)))
    end
  end)

  it("has the transforms of its nodes applied, a mirror too", function()
    local folder <close> = shell.folder()
    local nodes = [=[[{"translation": [10, 0, 0], "children": [1]},
      {"mesh": 0, "scale": [-2, 1, 1], "rotation": [0, 1, 0, 0]}]]=]
    local path = shell.write(folder / "moved.glb", meshes.glb(meshes.box(MIN, MAX), nodes))
    assert_box({ 12, 2, -6 }, { 14, 4, -3 }, mpm.mesh(path))
  end)

  it("keeps survey coordinates", function()
    local folder <close> = shell.folder()
    local min = mpm.vector { 665171.374, 233.514, 5648340.499 }
    local box = meshes.box(min, min + { 1, 2, 3 })
    for extension, write in pairs { obj = meshes.obj, stl = meshes.text_stl, ply = meshes.ply } do
      assert_box(
        min,
        min + { 1, 2, 3 },
        mpm.mesh(shell.write(folder / ("far." .. extension), write(box)))
      )
    end
  end)

  it("may have concave faces, wherever they begin", function()
    local folder <close> = shell.folder()
    local comb = "0 0,5 0,5 3,4 3,4 1,3 1,3 3,2 3,2 1,1 1,1 3,0 3,"
    for first = 0, 11 do
      local face = {}
      for i = 1, 12 do
        face[i] = (first + i) % 12 + 1
      end
      local obj = comb:gsub("(.-),", "v %1 0\n") .. "f " .. table.concat(face, " ")
      local _, positions = filled(mpm.mesh(shell.write(folder / "comb.obj", obj)):shell(0.2), 0.25)
      local in_teeth = 0
      for _, at in ipairs(positions:totable()) do
        assert.is_false(at[2] > 1.1 and math.abs(at[1] % 2 - 1.5) < 0.4)
        in_teeth = in_teeth
          + (math.abs(at[2] - 2) < 0.5 and math.abs(at[1] % 2 - 0.5) < 0.5 and 1 or 0)
      end
      assert.equal(3 * 64 * 2, in_teeth)
    end
  end)

  it("is looked for beside the script, and then in the working folder", function()
    local home <close> = shell.folder()
    local elsewhere <close> = shell.folder()
    shell.write(home / "a.obj", meshes.obj(meshes.box(MIN, MAX)))
    shell.write(elsewhere / "a.obj", "not this one")
    shell.write(elsewhere / "b.xyz", "7 8 9\n")
    local script = shell.write(
      home / "scene.lua",
      [[local mpm = require "mpmrt"
      local mesh, points = mpm.mesh "a.obj", mpm.points { file = "b.xyz", radius = 1 }
      print(mesh:bounds().max.z, points:bounds().max.z)]]
    )
    assert.equal("6.0\t10.0\n", (select(2, shell.run(shell.program_in(elsewhere) .. script))))
  end)
end)

describe("a point file", function()
  local POINTS = { { 665171.375, 5648340.499471, -2.5 }, { 665172.125, 5648341.000001, 3 } }

  local function assert_points(name, contents)
    local folder <close> = shell.folder()
    local domain = { min = { 665170, 5648339, -4 }, max = { 665174, 5648343, 4 } }
    local sim <close> = mpm.simulation { domain = domain, dx = 0.25 }
    sim:add { positions = shell.write(folder / name, contents), material = sim:material "water" }
    assert.equal(#POINTS, sim.count)
    for row, point in ipairs(sim:read("position"):totable()) do
      assert.near(0, (mpm.vector(point) - POINTS[row]):length(), 1e-7, contents)
    end
  end

  local function rows(format)
    return format:gsub("%u", { X = "665171.375", Y = "5648340.499471", Z = "-2.5" })
      .. format:gsub("%u", { X = "665172.125", Y = "5648341.000001", Z = "3" })
  end

  it("reads the same however its text is laid out", function()
    for _, text in ipairs {
      rows "X Y Z\n",
      rows "  X\t Y   Z 255 0 0\r",
      rows "X, Y, Z,\n\n",
      as_on_windows("x,y,z\n" .. rows "X,Y,Z\n"),
      "Survey 2 of the east bank\n2\n\n" .. rows "X|Y|Z\n# a remark\n",
      "x;y;z\n" .. rows("X;Y;Z\n;;\n"):gsub("%.", ","),
      rows("X Y Z\n"):gsub("%.", ","),
      '"x","y","z"\n' .. rows('"X","Y","Z"\n'):gsub("%.", ","),
      "id,name,Z (m),X (m),Y (m)\n" .. rows '7,"a, b",Z,X,Y\n',
      "//Id Easting [m] Northing [m] Elevation [m]\n" .. rows "7 X Y Z\n",
      "first,second,third\n" .. rows "X,Y,Z\n",
    } do
      assert_points("points.CSV", text)
    end
  end)

  it("may be PLY, with the properties of Gaussian splats", function()
    assert_points("a.ply", meshes.ply({ vertices = POINTS, triangles = {} }, ">"))
    local splats = "ply\nformat binary_little_endian 1.0\nelement vertex 2\n"
      .. ("xyz"):gsub(".", "property double %0\n")
      .. ("f_dc_0 opacity scale_0 rot_0 "):gsub("(.-) ", "property float %1\n")
      .. "end_header\n"
    for _, at in ipairs(POINTS) do
      splats = splats .. ("<dddffff"):pack(at[1], at[2], at[3], 1, math.huge, -4, 1)
    end
    assert_points("splats.ply", splats)
  end)

  it("with two columns is 2D", function()
    local folder <close> = shell.folder()
    local discs = mpm.points { file = shell.write(folder / "a.xyz", "1,2\n3,5\n"), radius = 1 }
    assert.same({ min = { 0, 1 }, max = { 4, 6 } }, discs:bounds())
  end)
end)

describe("an ESRI ASCII grid", function()
  it("has its first row at the least z, and its gaps on the floor", function()
    local folder <close> = shell.folder()
    local header =
      "NCOLS 3\nNROWS 2\nxllcorner 665000\nyllcorner 5648000\ncellsize 5\nNODATA_value -1\n"
    local function terrain(heights)
      return mpm.heightfield { min = { 0, 0, 0 }, max = { 2, 4, 1 }, heights = heights }
    end
    local path = shell.write(folder / "hill.ASC", as_on_windows(header .. "2 2 2\n-1 -1 -1\n"))
    local volume, positions = filled(terrain(path), 0.05, true)
    assert.near(2, volume, 0.02)
    assert.near(1 / 3, select(3, positions:mean()), 0.01)
    assert.equal(volume, (filled(terrain { { 2, 2, 2 }, { 0, 0, 0 } }, 0.05, true)))
  end)
end)
