-- Iron filings on a table, seen from above, line up along the field of a bar magnet. They
-- take a tenth of a second, so this plays in slow motion.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", magnetisation = 1e5 }

local sim = mpm.simulation {
  domain = { min = { -0.16, -0.1 }, max = { 0.16, 0.1 } },
  dx = mpm.quality(p.quality, { low = 0.002, high = 0.0005 }),
  gravity = { 0, 0 },
  damping = 300, -- the table's friction
}
local bar = mpm.box { min = { -0.04, -0.012 }, max = { 0.04, 0.012 } }
sim:magnet { shape = bar, magnetisation = { p.magnetisation, 0 } }

-- Specks of a cell or so, strewn over a quarter of the table by a sequence that never repeats.
local positions, half = {}, sim.dx / 4
for n = 1, math.floor(0.25 * 0.3 * 0.18 / sim.dx ^ 2) do
  local x, y = 0.3 * (n * n * 0.7548777 % 1 - 0.5), 0.18 * (n * n * 0.5698403 % 1 - 0.5)
  for corner = 0, (math.abs(x) > 0.045 or math.abs(y) > 0.017) and 3 or -1 do
    positions[#positions + 1] =
      { x + half * (corner % 2 * 2 - 1), y + half * (corner // 2 * 2 - 1) }
  end
end
sim:add { positions = positions, material = sim:material { "iron_filings", youngs_modulus = 5e4 } }
sim:run { duration = 0.1, fps = 600, view = { field_lines = 0 } }
