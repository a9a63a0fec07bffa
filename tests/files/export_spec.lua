local build = require "support.eventful_scene"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local scenes = require "support.scenes"
local shell = require "support.shell"

local FIELDS = { "id", "position", "velocity", "mass", "material", "affine", "stress", "pressure" }
local SUFFIXES = {
  [2] = "x y",
  [3] = "x y z",
  [4] = "xx xy yx yy",
  [9] = "xx xy xz yx yy yz zx zy zz",
}

local function read_with_python(...)
  local status, output, messages =
    shell.run("/usr/bin/python3 tests/support/read_export.py " .. table.concat({ ... }, " "))
  assert(status == 0, messages)
  return load(output)()
end

-- CSV and PLY have a column for each component.
local function value_in(file, field, width, row, k)
  if file[field] then return file[field][row][k] end
  local suffixes = {}
  for suffix in SUFFIXES[width]:gmatch "%S+" do
    suffixes[#suffixes + 1] = suffix
  end
  return file[field .. "_" .. suffixes[k]][row][1]
end

local function as_float(number) return (("f"):unpack(("f"):pack(number))) end

-- Each edge must be passed once in each direction. Gives the volume.
local function closed_volume(vertices, triangles, first)
  local edges, volume = {}, 0
  for _, triangle in ipairs(triangles) do
    local corners = {}
    for k = 1, 3 do
      local edge = ("%d %d"):format(triangle[k], triangle[k % 3 + 1])
      assert(not edges[edge], "an edge is passed twice")
      edges[edge], corners[k] = true, mpm.vector(vertices[triangle[k] + 1 - first])
    end
    volume = volume + corners[1]:dot(corners[2]:cross(corners[3])) / 6
  end
  for edge in pairs(edges) do
    assert(edges[edge:gsub("(%d+) (%d+)", "%2 %1")], "an edge is open")
  end
  return volume
end

local function volume_of(surface)
  return closed_volume(surface:read("vertices"):totable(), surface:read("triangles"):totable(), 1)
end

describe("an export", function()
  for dimension = 2, 3 do
    it(("gives meshio and NumPy the values of sim:read in %dD #tools"):format(dimension), function()
      local folder <close> = shell.folder()
      local sim <close> = build(dimension).sim
      sim:advance(0.05)
      local paths, hash = {}, sim:hash()
      for i, format in ipairs { "vtu", "npz", "ply", "csv" } do
        paths[i] = folder / ("a." .. format)
        sim:export(paths[i], { fields = FIELDS, background = true })
      end
      mpm.flush()
      for i, file in ipairs { read_with_python(table.unpack(paths)) } do
        for _, field in ipairs(FIELDS) do
          local rows = sim:read(field)
          for row = 1, #rows do
            local expected = { rows:get(row) }
            for k, value in ipairs(expected) do
              local found = value_in(file, field, #expected, row, k)
              found = field == "position" and found or as_float(found)
              assert(value == found, ("%s differs in %s"):format(field, paths[i]))
            end
          end
        end
        assert.equal(sim.count, #file.id)
      end
      assert.equal(hash, sim:hash())
    end)
  end

  it("lists a series with its times, under a name that stays text #tools #linux", function()
    local folder <close> = shell.folder()
    local sim <close> = scenes.puddle()
    for _ = 1, 2 do
      sim:advance(0.0125)
      sim:export(folder / 'a<&">é.pvd')
    end
    local code = [[
import glob, os, sys, xml.etree.ElementTree as xml
for part in xml.parse(glob.glob(sys.argv[1] + "/*.pvd")[0]).iter("DataSet"):
    name = part.get("file")
    print(float(part.get("timestep")), name, os.path.exists(sys.argv[1] + "/" + name))]]
    local _, output =
      shell.run(("/usr/bin/python3 -X utf8 -c %s %s"):format(shell.quote(code), folder.path))
    assert.equal('0.0125 a<&">é_0001.vtu True\n0.025 a<&">é_0002.vtu True\n', output)
  end)

  it("names an unknown field or format, and a file that cannot be written", function()
    local folder <close> = shell.folder()
    local sim <close> = scenes.puddle()
    refuses("'velocity'", function() sim:export(folder / "a.csv", { fields = { "velocty" } }) end)
    refuses("must end in one of .ply, .vtu", function() sim:export(folder / "a.txt") end)
    sim:export(shell.write(folder / "file", "") .. "/a.csv", { background = true })
    refuses("file/a.csv", function() mpm.flush() end)
  end)

  it("makes films of each kind, with every frame #tools #linux", function()
    local folder <close> = shell.folder()
    local code = [[
      local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 1 / 16 }
      sim:add { shape = mpm.box { min = { 0.4, 0.4 }, max = { 0.6, 0.6 } }, material = sim:material "water" }
      sim:run { duration = 0.2, fps = 20, view = { width = 65, height = 48 } }]]
    for _, name in ipairs { "it's 1%d.mp4", "a.gif" } do
      local path = shell.quote(folder / name)
      assert.equal(0, (shell.code(code, "--video " .. path)))
      local count =
        "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "
      assert.equal("4\n", select(2, shell.run(count .. path)))
    end
    assert.equal("a.gif\nit's 1%d.mp4\n", select(2, shell.run("ls " .. folder.path)))
  end)
end)

describe("a surface", function()
  local center = { 0.5, 0.51, 0.48 }
  local function sphere(radius) return mpm.sphere { center = center, radius = radius } end
  local function sphere_volume(radius) return 4 / 3 * math.pi * radius ^ 3 end

  it("closes around a sphere of particles, within 5% of its volume", function()
    for _, radius in ipairs { 0.13, 0.3 } do
      local sim <close> = scenes.tank(3)
      sim:add { shape = sphere(radius), material = sim:material "water", jitter = 0.5 }
      local surface = sim:surface()
      assert.near(1, volume_of(surface) / sphere_volume(radius), 0.05)
      assert.near(volume_of(surface), surface.volume, 1e-9)
      local vertices, normals =
        surface:read("vertices"):totable(), surface:read("normals"):totable()
      for i, vertex in ipairs(vertices) do
        local arm = mpm.vector(vertex) - { 0.5, 0.51, 0.48 }
        assert.is_true(arm:dot(normals[i]) > 0.8 * arm:length())
      end
    end
  end)

  it("closes around spray and at walls, and takes one material", function()
    local sim <close> = scenes.tank(3)
    local water = sim:material "water"
    sim:add { shape = scenes.cube(3, 0, 0.25), material = water }
    scenes.cloud(sim, scenes.random(2), 300)
    assert.is_true(volume_of(sim:surface { spacing = 1 / 32 }) > 0.25 ^ 3)
    assert.near(1, volume_of(sim:surface { material = water }) / 0.25 ^ 3, 0.05)
    assert.equal(0, sim:surface({ material = sim:material "oil" }).count)
  end)

  it("follows a collider", function()
    local sim <close> = scenes.tank(3)
    local ball = sim:collider { shape = sphere(0.2) }
    ball.position = { 0.3, 0.4, 0.6 }
    local surface = ball:surface()
    assert.near(1, volume_of(surface) / sphere_volume(0.2), 0.05)
    assert.near(0.3, surface:read("vertices"):mean(), 0.01)
  end)

  it("is read by meshio in each format #tools", function()
    local folder <close> = shell.folder()
    local sim <close> = scenes.tank(3)
    sim:add { shape = sphere(0.2), material = sim:material "water" }
    local surface, paths = sim:surface(), { folder / "a.obj", folder / "a.ply", folder / "a.vtu" }
    for _, path in ipairs(paths) do
      surface:export(path)
    end
    for _, file in ipairs { read_with_python(table.unpack(paths)) } do
      assert.near(surface.volume, closed_volume(file.position, file.triangle, 0), 1e-7)
      assert.equal(#file.position, #(file.normal or file.nx or file["obj:vn"]))
    end
  end)
end)
