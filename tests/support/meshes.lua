-- Meshes as lists, in the form that mpm.mesh takes, and as files.
local meshes = {}

-- A grid of quadrilaterals, with `at(u, v)` for u and v from 0 to 1.
function meshes.patch(columns, rows, at)
  local mesh = { vertices = {}, triangles = {} }
  for row = 0, rows do
    for column = 0, columns do
      table.insert(mesh.vertices, at(column / columns, row / rows))
      local d = #mesh.vertices
      if row > 0 and column > 0 then
        table.insert(mesh.triangles, { d - columns - 2, d - columns - 1, d })
        table.insert(mesh.triangles, { d - columns - 2, d, d - 1 })
      end
    end
  end
  return mesh
end

-- About the origin, from its south pole up to `share` of the way to the north pole.
function meshes.sphere(radius, rows, share)
  return meshes.patch(2 * rows, rows, function(u, v)
    local around, up = 2 * math.pi * u, math.pi * v * (share or 1)
    local ring = radius * math.sin(up)
    return { ring * math.sin(around), -radius * math.cos(up), ring * math.cos(around) }
  end)
end

local QUADS = { "1342", "5687", "1265", "3784", "1573", "2486" }

function meshes.box(min, max)
  local mesh = { vertices = {}, triangles = {} }
  for i = 0, 7 do
    local function side(axis) return (i >> axis - 1 & 1 == 0 and min or max)[axis] end
    mesh.vertices[i + 1] = { side(1), side(2), side(3) }
  end
  for _, quad in ipairs(QUADS) do
    local function corner(i) return tonumber(quad:sub(i, i)) end
    table.insert(mesh.triangles, { corner(1), corner(2), corner(3) })
    table.insert(mesh.triangles, { corner(1), corner(3), corner(4) })
  end
  return mesh
end

-- Turns over every `stride`th triangle, or all.
function meshes.flipped(mesh, stride)
  for i = 1, #mesh.triangles, stride or 1 do
    local own = mesh.triangles[i]
    own[1], own[2] = own[2], own[1]
  end
  return mesh
end

function meshes.join(...)
  local all = { vertices = {}, triangles = {} }
  for _, mesh in ipairs { ... } do
    local first = #all.vertices
    table.move(mesh.vertices, 1, #mesh.vertices, first + 1, all.vertices)
    for _, own in ipairs(mesh.triangles) do
      table.insert(all.triangles, { own[1] + first, own[2] + first, own[3] + first })
    end
  end
  return all
end

local function each(rows, write)
  local parts = {}
  for i, row in ipairs(rows) do
    parts[i] = write(table.unpack(row))
  end
  return table.concat(parts)
end

local function spell(x, y, z) return ("%.17g %.17g %.17g\n"):format(x, y, z) end

function meshes.obj(mesh)
  return each(mesh.vertices, function(...) return "v " .. spell(...) end)
    .. each(mesh.triangles, function(...) return "f " .. spell(...) end)
end

function meshes.text_stl(mesh)
  local function vertex(i) return "vertex " .. spell(table.unpack(mesh.vertices[i])) end
  local facets = each(mesh.triangles, function(a, b, c)
    local corners = vertex(a) .. vertex(b) .. vertex(c)
    return "facet normal 0 0 0\nouter loop\n" .. corners .. "endloop\nendfacet\n"
  end)
  return "solid a vertex\n" .. facets .. "endsolid\n"
end

function meshes.binary_stl(mesh)
  local function vertex(i) return ("<fff"):pack(table.unpack(mesh.vertices[i])) end
  local facets = each(
    mesh.triangles,
    function(a, b, c) return ("\0"):rep(12) .. vertex(a) .. vertex(b) .. vertex(c) .. "\0\0" end
  )
  return ("<c80I4"):pack("solid", #mesh.triangles) .. facets
end

local PLY_HEADER = [[
ply
format %s 1.0
element vertex %d
property double x
property double y
property double z
element face %d
property list uchar int vertex_indices
end_header
]]

-- `order` is "<" or ">" for a binary file.
function meshes.ply(mesh, order)
  local format = ({ ["<"] = "binary_little_endian", [">"] = "binary_big_endian" })[order] or "ascii"
  local function vertex(...) return order and (order .. "ddd"):pack(...) or spell(...) end
  local function face(a, b, c)
    return order and (order .. "Bi4i4i4"):pack(3, a - 1, b - 1, c - 1)
      or "3 " .. spell(a - 1, b - 1, c - 1)
  end
  return PLY_HEADER:format(format, #mesh.vertices, #mesh.triangles)
    .. each(mesh.vertices, vertex)
    .. each(mesh.triangles, face)
end

local GLTF = [[
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": %s,
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %d}],
 "bufferViews": [{"buffer": 0, "byteLength": %d}], "buffers": [{%s"byteLength": %d}]}]]

-- Gives the JSON and its buffer. `nodes` is JSON too, and its first is the root.
function meshes.gltf(mesh, nodes, uri)
  local function vertex(i) return ("<fff"):pack(table.unpack(mesh.vertices[i])) end
  local data = each(
    mesh.triangles,
    function(a, b, c) return vertex(a) .. vertex(b) .. vertex(c) end
  )
  local source = uri and ('"uri": "%s", '):format(uri) or ""
  return GLTF:format(nodes or '[{"mesh": 0}]', #data // 12, #data, source, #data), data
end

function meshes.glb(mesh, nodes)
  local json, data = meshes.gltf(mesh, nodes)
  json = json .. (" "):rep(-#json % 4)
  local chunks = ("<I4c4"):pack(#json, "JSON") .. json .. ("<I4c4"):pack(#data, "BIN") .. data
  return ("<c4I4I4"):pack("glTF", 2, 12 + #chunks) .. chunks
end

return meshes
