-- A steel ball hits an aluminium can of real stiffness, and leaves a dent. It plays in slow
-- motion, since the impact lasts milliseconds.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto", speed = 60 }

local dx = mpm.quality(p.quality, { low = 0.004, high = 0.001 })
local sim = mpm.simulation {
  domain = { min = { -0.05, 0, -0.05 }, max = { 0.1, 0.13, 0.05 } },
  dx = dx,
  walls = { ymin = "sticky" },
}

-- A wall needs two cells to bend, so it is far thicker than a real can's.
local RADIUS, HEIGHT, WALL = 0.033, 0.115, 2 * dx
local outside = mpm.cylinder { from = { 0, 0, 0 }, to = { 0, HEIGHT, 0 }, radius = RADIUS }
local inside =
  mpm.cylinder { from = { 0, WALL, 0 }, to = { 0, HEIGHT - WALL, 0 }, radius = RADIUS - WALL }
local RED, BARE = { 0.8, 0.12, 0.12 }, mpm.presets.aluminium.color
sim:add {
  shape = outside - inside,
  material = sim:material "aluminium",
  vary = { color = function(at) return math.abs(at.y / HEIGHT - 0.5) < 0.42 and RED or BARE end },
}
local ball = sim:collider {
  shape = mpm.sphere { center = { 0.052, 0.06, 0 }, radius = 0.016 },
  density = 7850,
  velocity = { -p.speed, 0, 0 },
  friction = 0.2,
}

sim:run { duration = 4e-3, fps = 4e4, view = { azimuth = 40 } }
local strain = sim:read("plastic_strain"):max()
print(
  ("the ball leaves at %.1f m/s; the plastic strain reaches %.2f"):format(ball.velocity.x, strain)
)
