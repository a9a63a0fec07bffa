-- Symmetric 3x3 tensors, as a specimen's rows hold them.
local tensors = {}

-- The principal stresses of a row, the greatest first, by the trigonometric solution of the cubic.
function tensors.principal(row)
  local mean, radius = -row.pressure, 2 * row.deviator / 3
  if radius == 0 then return mean, mean, mean end
  local x, y, z = row.stress_xx - mean, row.stress_yy - mean, row.stress_zz - mean
  local xy, yz, xz = row.stress_xy, row.stress_yz, row.stress_xz
  local determinant = x * y * z + 2 * xy * yz * xz - x * yz ^ 2 - y * xz ^ 2 - z * xy ^ 2
  local angle = math.acos(math.max(-1, math.min(1, 4 * determinant / radius ^ 3))) / 3
  local function at(turns) return mean + radius * math.cos(angle - turns * 2 * math.pi / 3) end
  return at(0), at(1), at(2)
end

return tensors
