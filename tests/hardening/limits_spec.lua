local shell = require "support.shell"

local CAP = "ulimit -v 2000000; timeout 60 "
local SIM =
  "local sim = mpm.simulation { domain = { min = { 0, 0, 0 }, max = { 1, 1, 1 } }, dx = %g } "
local CUBE = "mpm.box { min = { 0, 0, 0 }, max = { 1, 1, 1 } }"
local MESH, POINTS = "mpm.mesh %q", "mpm.points { file = %q, radius = 1 }"

-- A message, the code that must give it, and the name and the making of its file.
local CASES = {
  {
    "particles that fit",
    SIM:format(1e-3) .. "sim:add { material = sim:material 'water', shape = " .. CUBE .. " }",
  },
  { "too many to address", SIM:format(1e-5) },
  { "cells", SIM:format(0.1) .. "sim:air { dx = 0.002 }" },
  {
    "knots",
    SIM:format(0.1) .. "sim:rope { from = { 0, 0, 0 }, to = { 1, 1, 1 }, spacing = 1e-7 }",
  },
  { "may have 4096 parts", "local s = " .. CUBE .. " for _ = 1, 5000 do s = s:shell(1) end" },
  { "may have 4096 parts", "local s = " .. CUBE .. " for _ = 1, 64 do s = s + s end" },
  { "the limit is 1048576", "mpm.kernel((' '):rep(1 << 20) .. 'void main() {}')" },
  { "the limit is 268435456", "mpm.kernel { file = %q }", "a.glsl", "truncate -s 300M %s" },
  {
    "file of the shader library",
    "mpm.kernel { file = %q }",
    "a.glsl",
    [[printf '#include "a.glsl"\nvoid main() {}' > %s]],
  },
  { "the limit is 4294967296", MESH, "a.obj", "truncate -s 5G %s" },
  { "10000001 faces, and the limit", MESH, "a.obj", "yes 'f 1 2 3' | head -n 10000001 > %s" },
  {
    "20001 corners in one face",
    MESH,
    "a.obj",
    "{ echo v 0 0 0; echo f $(yes 1 | head -n 20001); } > %s",
  },
  { "30000001 points, and the limit", POINTS, "a.xyz", "yes '1 2' | head -n 30000001 > %s" },
  {
    "vertices, and the limit",
    POINTS,
    "a.ply",
    [[printf 'ply\nelement vertex 4e9\nend_header\n' > %s]],
  },
  {
    "heights, and the limit",
    "mpm.heightfield { min = { 0, 0, 0 }, max = { 1, 1, 1 }, heights = %q }",
    "a.asc",
    "{ echo ncols 3000 nrows 2000; yes 1 | head -n 6000000; } > %s",
  },
  { "maximum parsing depth", MESH, "a.gltf", "yes [ | head -n 100000 > %s" },
  {
    "places for particles",
    SIM:format(2e-4)
      .. "sim:emitter { material = sim:material 'water', velocity = { 1, 0, 0 }, shape = "
      .. CUBE
      .. " }",
  },
  { "not a file", MESH, "a.obj", "mkfifo %s" },
}

describe("input past a limit, with 2 GB of memory #tools #linux", function()
  for _, case in ipairs(CASES) do
    local message, code, name, making = table.unpack(case)
    it("is refused: " .. message, function()
      local folder <close> = shell.folder()
      if name then
        shell.run(making:format(folder / name))
        code = code:format(folder / name)
      end
      local status, _, messages = shell.run(CAP .. shell.mpmrt .. " -e " .. shell.quote(code))
      assert.matches(message, messages, 1, true)
      assert.equal(1, status)
    end)
  end
end)
