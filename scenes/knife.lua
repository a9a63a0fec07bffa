-- A blade far thinner than a cell cuts a slice from a block of jelly, and pushes it over.
local mpm = require "mpmrt"
local p = mpm.params { quality = "auto" }

local sim = mpm.simulation {
  domain = { min = { 0, 0, 0 }, max = { 0.4, 0.26, 0.22 } },
  dx = mpm.quality(p.quality, { low = 0.008, high = 0.0025 }),
  walls = 0.6,
}
local block = mpm.box { min = { 0.04, 0, 0.06 }, max = { 0.2, 0.104, 0.16 } }
sim:add { shape = block, material = sim:material "jelly" }

local blade = mpm.box { min = { 0.1598, 0.11, 0.01 }, max = { 0.1602, 0.25, 0.21 } }
local knife = sim:collider { shape = blade, friction = 0.05, opacity = 0.6 }
local start = knife.position

local MOVES = { { 0, -0.115, 0 }, { 0.025, -0.115, 0 }, { 0.025, -0.04, 0 }, { 0.09, -0.04, 0 } }
local FRAMES_EACH = 30
knife:move_to { position = start + MOVES[1], over = FRAMES_EACH / 60 }
sim:run {
  duration = 2.5,
  view = { azimuth = 20 },
  on_frame = function(frame)
    local move = frame % FRAMES_EACH == 0 and MOVES[frame // FRAMES_EACH + 1]
    if move then knife:move_to { position = start + move, over = FRAMES_EACH / 60 } end
  end,
}
