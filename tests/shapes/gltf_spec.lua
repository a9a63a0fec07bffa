local json = require "dkjson"
local mpm = require "mpmrt"
local refuses = require "support.refuses"
local shell = require "support.shell"

local TYPES = { B = 5121, h = 5122, H = 5123, f = 5126 }
local CORNERS = { 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3 }

-- A file with a tetrahedron. `add` makes an accessor of numbers that string.pack writes as `code`.
local function tetrahedron()
  local file, data = { asset = { version = "2.0" }, accessors = {}, bufferViews = {} }, ""
  local function add(form, code, numbers, is_normalized)
    local bytes = ("<" .. code:rep(#numbers)):pack(table.unpack(numbers))
    table.insert(file.bufferViews, { buffer = 0, byteOffset = #data, byteLength = #bytes })
    table.insert(file.accessors, {
      bufferView = #file.bufferViews - 1,
      type = form,
      componentType = TYPES[code],
      normalized = is_normalized,
      count = #numbers // ({ SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 })[form],
    })
    data = data .. bytes
    return #file.accessors - 1
  end
  local primitive = {
    attributes = { POSITION = add("VEC3", "f", CORNERS) },
    indices = add("SCALAR", "H", { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 }),
  }
  file.meshes, file.nodes = { { primitives = { primitive } } }, { { mesh = 0 } }
  local function read()
    local folder <close> = shell.folder()
    shell.run("mkdir " .. shell.quote(folder / "a%20b"))
    shell.write(folder / "a%20b/my é+%.bin", data)
    file.buffers = file.buffers or { { uri = "my%20%C3%a9+%25.bin", byteLength = #data } }
    return mpm.mesh(shell.write(folder / "a%20b/a.gltf", json.encode(file)))
  end
  return file, primitive, add, read
end

local function assert_bounds(min, max, shape)
  assert.is_false(shape.open)
  assert.near(0, (shape:bounds().min - min):length() + (shape:bounds().max - max):length(), 1e-6)
end

describe("a glTF file", function()
  it("names its buffers in percent-encoded URIs", function()
    local file, _, _, read = tetrahedron()
    assert_bounds({ 0, 0, 0 }, { 1, 2, 3 }, read())
    file.buffers[1].uri = "no%20such.bin"
    refuses("no such.bin: No such file", read)
  end)

  it("shows only its scene, and keeps its nodes' survey coordinates", function()
    local file, _, _, read = tetrahedron()
    local far = mpm.vector { 665171.374, 233.514, 5648340.499 }
    file.nodes[2] = { mesh = 0, translation = { table.unpack(far) }, rotation = { 0, 0, 0, 0 } }
    file.scene, file.scenes = 1, { { nodes = { 0 } }, { nodes = { 1 } } }
    assert_bounds(far, far + { 1, 2, 3 }, read())
  end)

  it("keeps survey coordinates that a parent node rotates", function()
    local file, _, _, read = tetrahedron()
    local x, y = 665171.374, 5648340.499
    file.nodes[1].translation = { x, y, 0 }
    file.nodes[2] = { rotation = { 0, 0, 1, 2 }, children = { 0 } } -- cos = 0.6, sin = 0.8
    local origin = mpm.vector { 0.6 * x - 0.8 * y, 0.8 * x + 0.6 * y, 0 }
    assert_bounds(origin + { -1.6, 0, 0 }, origin + { 0.6, 1.2, 3 }, read())
  end)

  it("is morphed by its mesh's weights, or else by its node's", function()
    local file, primitive, add, read = tetrahedron()
    local index, offset = add("SCALAR", "B", { 3 }), add("VEC3", "f", { 0, 0, 4 })
    local indices = { bufferView = index, componentType = TYPES.B }
    local sparse = { count = 1, indices = indices, values = { bufferView = offset } }
    primitive.targets = { { POSITION = add("VEC3", "f", CORNERS) }, { POSITION = #file.accessors } }
    local accessor = { type = "VEC3", componentType = TYPES.f, count = 4, sparse = sparse }
    table.insert(file.accessors, accessor)
    file.meshes[1].weights = { 0.5, 0.25 }
    assert_bounds({ 0, 0, 0 }, { 1.5, 3, 5.5 }, read())
    file.nodes[1].weights = { 0, 1 }
    assert_bounds({ 0, 0, 0 }, { 1, 2, 7 }, read())
  end)

  it("is posed by its joints after that, and not by its own node", function()
    local file, primitive, add, read = tetrahedron()
    local function each(a, b) return { a, 0, 0, 0, a, 0, 0, 0, a, 0, 0, 0, b, 0, 0, 0 } end
    local attributes = primitive.attributes
    attributes.JOINTS_0 = add("VEC4", "B", each(0, 0))
    attributes.WEIGHTS_0 = add("VEC4", "B", each(255, 51), true)
    attributes.JOINTS_1 = add("VEC4", "H", each(0, 1))
    attributes.WEIGHTS_1 = add("VEC4", "f", each(0, 0.8))
    local binds = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
    table.move(binds, 1, 16, 17)[31] = -1
    file.skins = { { joints = { 1, 2 }, inverseBindMatrices = add("MAT4", "f", binds) } }
    file.nodes = {
      { mesh = 0, skin = 0, translation = { 100, 0, 0 } },
      { name = "bone", translation = { 10, 0, 0 }, rotation = { 0, 0, 1, 0 }, children = { 2 } },
      { name = "bone", translation = { 0, 0, 6 } },
    }
    assert_bounds({ 9, -2, 0 }, { 10, 0, 0.2 * 3 + 0.8 * (3 - 1 + 6) }, read())
    primitive.targets, file.meshes[1].weights = { { POSITION = 0 } }, { 1 }
    assert_bounds({ 8, -4, 0 }, { 10, 0, 0.2 * 6 + 0.8 * (6 - 1 + 6) }, read())
  end)

  it("may have whole numbers for positions, and strips of triangles", function()
    local _, primitive, add, read = tetrahedron()
    local corners = { 0, 0, 0, -32767, 0, 0, 0, 32767, 0, 0, 0, 32767 }
    primitive.attributes.POSITION = add("VEC3", "h", corners, true)
    primitive.mode, primitive.indices = 5, add("SCALAR", "B", { 0, 1, 2, 3, 0, 1 })
    assert_bounds({ -1, 0, 0 }, { 0, 1, 1 }, read())
  end)

  it("may be compressed by Draco", function()
    local file, primitive, _, read = tetrahedron()
    local encoded = "RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAAAAAAAAAAAAAABAQAAAAAAAAABA"
      .. "AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAA==" -- the tetrahedron, from Draco 1.5's encoder
    file.buffers = { { uri = "data:application/octet-stream;base64," .. encoded, byteLength = 82 } }
    file.bufferViews = { { buffer = 0, byteLength = 82 } }
    local compression = { bufferView = 0, attributes = { POSITION = 0 } }
    primitive.extensions = { KHR_draco_mesh_compression = compression }
    assert_bounds({ 0, 0, 0 }, { 1, 2, 3 }, read())
    file.bufferViews[1].byteLength = 40
    refuses("Draco cannot decode", read)
  end)

  it("is refused if it is damaged, or its geometry is in an extension that is not read", function()
    for cause, spoil in pairs {
      ["does not fit its buffer view"] = function(file) file.accessors[1].count = 5 end,
      ["has no vertex 3"] = function(file) file.accessors[1].count = 3 end,
      ["a buffer is cut off"] = function(file) file.bufferViews[1].byteOffset = 900 end,
      ["one of its meshes is missing"] = function(file) file.nodes[1].mesh = 1 end,
      ["nodes form a loop"] = function(file) file.nodes[1].children = { 0 } end,
      ["default scene is missing"] = function(file)
        file.scene, file.scenes = 1, { { nodes = { 0 } } }
      end,
      ["a node's scale is not 3 numbers"] = function(file) file.nodes[1].scale = { 2, 2 } end,
      ["11 corners"] = function(file) file.accessors[2].count = 11 end,
      ["an accessor has no count"] = function(file) file.accessors[2].count = nil end,
      ["unknown componentType"] = function(file) file.accessors[1].componentType = 5130 end,
      ["does not fit"] = function(file) file.bufferViews[1].byteStride = 4 end,
      ["lacks its indices"] = function(file) file.accessors[1].sparse = { count = 1 } end,
      ["unknown mode"] = function(_, primitive) primitive.mode = 7 end,
      ["one weight for each morph target"] = function(file, primitive)
        primitive.targets, file.meshes[1].weights = { { POSITION = 0 } }, { 1, 1 }
      end,
      ["a skin has no joint 1"] = function(file, primitive, add)
        local ones = add("VEC4", "B", { ("\1"):rep(16):byte(1, -1) })
        primitive.attributes.JOINTS_0, primitive.attributes.WEIGHTS_0 = ones, ones
        file.nodes[1].skin, file.skins = 0, { { joints = { 0 } } }
      end,
      ["not glTF 2.0"] = function(file) file.asset.version = "1.0" end,
      ["instancing is"] = function(file) file.extensionsUsed = { "EXT_mesh_gpu_instancing" } end,
    } do
      local file, primitive, add, read = tetrahedron()
      spoil(file, primitive, add)
      refuses(cause, read)
    end
  end)
end)
