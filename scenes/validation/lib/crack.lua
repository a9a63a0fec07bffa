-- Measures a crack in 2D from its broken particles.
local crack = {}

---@param sim mpmrt.Simulation
---@param is_counted fun(x: number, y: number): boolean
---@return number[][] points
function crack.points(sim, is_counted)
  local damage, positions, moved = sim:read "damage", sim:read "position", sim:read "displacement"
  local points = {}
  for i = 1, #damage do
    local x, y = positions:get(i)
    local u, v = moved:get(i)
    if damage:get(i) == 1 and is_counted(x - u, y - v) then
      points[#points + 1] = { x - u, y - v }
    end
  end
  return points
end

---@param points number[][]
---@return number degrees from x, of the line that fits them best, from -90 to 90
function crack.angle(points)
  local x, y, xx, xy, yy = 0, 0, 0, 0, 0
  for _, point in ipairs(points) do
    x, y = x + point[1] / #points, y + point[2] / #points
  end
  for _, point in ipairs(points) do
    local u, v = point[1] - x, point[2] - y
    xx, xy, yy = xx + u * u, xy + u * v, yy + v * v
  end
  return #points > 0 and math.deg(math.atan(2 * xy, xx - yy) / 2) or 0 / 0
end

return crack
