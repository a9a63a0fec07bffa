-- The scene of window.c, which steps and draws the simulation that this returns.
local mpm = require "mpmrt"

local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 2, 1 } }, dx = 0.025 }
sim:add { shape = mpm.box { min = { 0, 0 }, max = { 0.5, 0.7 } }, material = sim:material "water" }
return sim
