-- What the left button does to the simulation.
local check = require "mpmrt.base.check"
local core = require "mpmrt.core"
local parts = require "mpmrt.simulation.parts"
local vector = require "mpmrt.vector"

local ui = core.ui

-- The kernel of the grab, push and stir tools. It sets velocities between substeps, so the solver's
-- own shaders need not be compiled again.
local HAND = [[
  layout(std430) buffer held { vec4 arms[]; }; // by id: offset from the hand; w is 1 if held
  const float TAKE = 0.0, GRAB = 1.0, PUSH = 2.0;

  void update(inout Particle p) {
    vecd arm = p.position - hand;
    bool is_known = p.id <= uint(arms.length());
    if (action == TAKE && is_known) {
      arms[p.id - 1u] = vec4(widen(arm), length(arm) < radius);
    } else if (action == GRAB && is_known && arms[p.id - 1u].w > 0.0) {
      vecd wanted = rate * (vecd(arms[p.id - 1u]) - arm);
      p.velocity = wanted * min(top_speed / max(length(wanted), 1e-30), 1.0);
    } else if (action >= PUSH) {
      vec3 across = widen(arm - dot(arm, axis) * axis) / radius;
      vec3 wanted = action == PUSH ? across / max(length(across), 0.1)
                                   : cross(DIM == 2 ? vec3(0.0, 0.0, 1.0) : -widen(axis), across);
      float weight = 0.5 * (1.0 - smoothstep(0.6, 1.0, length(across)));
      p.velocity = mix(p.velocity, 0.5 * top_speed * vecd(wanted), weight);
    }
  }
]]
local ACTIONS = { grab = 1, push = 2, stir = 3 }

---@class mpmrt.Tools
---@field viewer mpmrt.Viewer
---@field name string
---@field reach number the tool's radius, in lines of text
---@field poured string the name of the material to pour
---@field stroke fun(x: number, y: number)? applies the tool; set while the button is down
local Tools = {
  NAMES = { "grab", "push", "stir", "pour", "walls" },
  HINTS = {
    grab = "drag material or a collider; click to inspect a particle",
    push = "push material away",
    stir = "turn material about the cursor",
    pour = "pour the chosen material",
    walls = "drag a wall by its ring",
  },
}
Tools.__index = Tools

local PRESETS = check.sorted_keys(core.presets())

---@param viewer mpmrt.Viewer
---@return mpmrt.Tools
function Tools.new(viewer)
  local first = parts.of(viewer.sim).materials[1]
  return setmetatable(
    { viewer = viewer, name = "grab", reach = 3, poured = first and first.name or "water" },
    Tools
  )
end

---@return string[] names the scene's materials, and then the other presets
function Tools:pourable()
  local names, is_listed = {}, {}
  for _, material in ipairs(parts.of(self.viewer.sim).materials) do
    if not is_listed[material.name] then table.insert(names, material.name) end
    is_listed[material.name] = true
  end
  for _, name in ipairs(PRESETS) do
    if not is_listed[name] then table.insert(names, name) end
  end
  return names
end

---The speed of a fall across the domain, which the materials are stiff enough to bear.
---@return number
function Tools:top_speed()
  local sim = self.viewer.sim
  local size = (sim.domain.max - sim.domain.min):length()
  local gravity = sim.gravity:length()
  return gravity > 0 and math.sqrt(gravity * size) or size * self.viewer.run.fps / 30
end

---@param name string
---@param point mpmrt.Vector
---@return fun(x: number, y: number)
function Tools:hand(name, point)
  local sim, window = self.viewer.sim, self.viewer.window
  local x, y, depth, pixels_per_metre = window:project(point)
  local axis = window:unproject(x, y, 2 * depth) - point
  local kernel = sim:kernel {
    glsl = HAND,
    buffers = {
      held = core.buffer("vec4", name == "grab" and math.floor((sim:read("id"):max())) or 1),
    },
    params = {
      action = 0,
      hand = point,
      axis = sim.dimension == 3 and axis / axis:length() or 0 * point,
      radius = math.max(self.reach * self.viewer.line / pixels_per_metre, sim.dx),
      rate = self.viewer.run.fps / 3,
      top_speed = self:top_speed(),
    },
  }
  kernel.action = ACTIONS[name]
  return function(to_x, to_y)
    kernel.hand = window:unproject(to_x, to_y, depth)
    kernel:run()
  end
end

---@param collider mpmrt.Collider
---@param point mpmrt.Vector
---@return fun(x: number, y: number)
function Tools:drag_collider(collider, point)
  local window, arm = self.viewer.window, collider.position - point
  local depth = select(3, window:project(point))
  return function(x, y)
    local way = window:unproject(x, y, depth) + arm - collider.position
    local over = math.max(3 / self.viewer.run.fps, way:length() / self:top_speed())
    if collider.mass then
      collider.velocity = way / over
    else
      collider:move_to { position = collider.position + way, over = over }
    end
  end
end

---Pours a stream of layers, at the spacing of particles.
---@return fun(x: number, y: number)
function Tools:pour()
  local sim, material = self.viewer.sim, nil
  for _, own in ipairs(parts.of(sim).materials) do
    material = material or own.name == self.poured and own or nil
  end
  material = material or sim:material { self.poured, soften = true }
  local spacing, speed, due = sim.dx / 2, self:top_speed() / 3, sim.time
  return function(x, y)
    local centre, walls, positions = self.viewer.window:unproject(x, y), sim.walls, {}
    local radius = self.reach * self.viewer.line / select(4, self.viewer.window:project(centre)) / 2
    local side = math.floor(math.min(math.max(radius / spacing, 1), 12))
    while due <= sim.time do
      for i = -side, side do
        for k = sim.dimension == 3 and -side or 0, sim.dimension == 3 and side or 0 do
          local at = {
            centre[1] + i * spacing,
            centre[2] - speed * (sim.time - due),
            centre[3] and centre[3] + k * spacing,
          }
          local fits = i * i + k * k <= side * side + 1
          for axis = 1, #at do
            fits = fits and at[axis] > walls.min[axis] and at[axis] < walls.max[axis]
          end
          if fits then positions[#positions + 1] = at end
        end
      end
      due = due + spacing / speed
    end
    if #positions == 0 then return end
    local velocity = { 0, -speed, centre[3] and 0 }
    sim:add { positions = positions, material = material, velocity = velocity }
  end
end

---Returns a handle in the middle of each solid wall.
---@return { side: string, axis: integer, at: mpmrt.Vector }[]
function Tools:wall_handles()
  local walls, handles = self.viewer.sim.walls, {}
  for axis = 1, #walls.min do
    for _, side in ipairs { "min", "max" } do
      local kind, at = walls[("xyz"):sub(axis, axis) .. side], (walls.min + walls.max) / 2
      at[axis] = walls[side][axis]
      if kind ~= "open" and kind ~= "periodic" then
        handles[#handles + 1] = { side = side, axis = axis, at = at }
      end
    end
  end
  return handles
end

---@param window mpmrt.Window
---@param point mpmrt.Vector
---@return mpmrt.Vector
local function pixel_of(window, point)
  local x, y = window:project(point)
  return vector.new { x, y }
end

---@param x number
---@param y number
---@return fun(x: number, y: number)?
function Tools:wall(x, y)
  local sim, window = self.viewer.sim, self.viewer.window
  for _, handle in ipairs(self:wall_handles()) do
    local axis, side, beside = handle.axis, handle.side, 1 * handle.at
    beside[axis] = beside[axis] + sim.dx
    local from = pixel_of(window, handle.at)
    local along = pixel_of(window, beside) - from
    if (from - { x, y }):length() < 1.5 * self.viewer.line and along:length() > 0 then
      return function(to_x, to_y)
        local place = handle.at[axis] + sim.dx * along:dot { to_x - x, to_y - y } / along:dot(along)
        local low = side == "min" and sim.domain.min[axis] or sim.walls.min[axis] + 4 * sim.dx
        local high = side == "max" and sim.domain.max[axis] or sim.walls.max[axis] - 4 * sim.dx
        local corner = 1 * sim.walls[side]
        corner[axis] = math.min(math.max(place, low), high)
        sim.walls[side] = corner
      end
    end
  end
end

---@param x number
---@param y number
---@param hit mpmrt.Hit?
---@return boolean is_taken whether the tool has something to act on
function Tools:begin(x, y, hit)
  if self.name == "pour" then
    self.stroke = self:pour()
  elseif self.name == "walls" then
    self.stroke = self:wall(x, y)
  elseif self.name ~= "grab" then
    self.stroke = self:hand(self.name, hit and hit.position or self.viewer.window:unproject(x, y))
  elseif hit then
    self.stroke = hit.collider and self:drag_collider(hit.collider, hit.position)
      or self:hand("grab", hit.position)
  end
  return self.stroke ~= nil
end

---@param input mpmrt.Input
function Tools:show(input)
  for _, handle in ipairs(self.name == "walls" and self:wall_handles() or {}) do
    local x, y = self.viewer.window:project(handle.at)
    ui.ring(x, y, input.line)
  end
  local has_reach = self.name == "push"
    or self.name == "stir"
    or self.stroke and self.name == "grab"
  if has_reach and not input.is_on_pane then ui.ring(input.x, input.y, self.reach * input.line) end
end

return Tools
