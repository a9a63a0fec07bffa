local mpm = require "mpmrt"
local scenes = require "support.scenes"
local shell = require "support.shell"

-- Draws a red ball at the left and a blue one at the right and above. Gives where each is seen.
-- With an opacity, the blue one is a collider.
local function look(dimension, view, opacity)
  local folder <close> = shell.folder()
  local sim <close> = scenes.tank(dimension)
  for color, center in pairs {
    [{ 1, 0, 0 }] = { 0.25, 0.3, 0.5 },
    [{ 0, 0, 1 }] = { 0.75, 0.5, 0.5 },
  } do
    local ball = mpm.sphere { center = scenes.at(dimension, table.unpack(center)), radius = 0.2 }
    if opacity and color[3] == 1 then
      sim:collider { shape = ball, color = color, opacity = opacity }
    else
      sim:add { shape = ball, material = sim:material { "jelly", color = color } }
    end
  end
  view.width, view.height = 120, 100
  sim:render(folder / "new/picture.png", view)
  local width, height, pixel = shell.picture(folder / "new/picture.png")
  assert.same({ 120, 100 }, { width, height })
  local red, blue = { x = 0, y = 0, area = 0 }, { x = 0, y = 0, area = 0 }
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local r, _, b = pixel(x, y)
      local seen = r > 2 * b and red or b > 2 * r and blue
      if seen then
        seen.area = seen.area + 1
        seen.x, seen.y =
          seen.x + (x + 0.5 - seen.x) / seen.area, seen.y + (y + 0.5 - seen.y) / seen.area
      end
    end
  end
  return red, blue
end

describe("a picture #tools", function()
  it("shows 2D to scale, with y up", function()
    local red, blue = look(2, {})
    local metre = 92 -- the domain fills 92% of the height
    assert.near(60 - 0.25 * metre, red.x, 1)
    assert.near(50 + 0.2 * metre, red.y, 1)
    assert.near(60 + 0.25 * metre, blue.x, 1)
    assert.near(1, red.area / (math.pi * (0.2 * metre) ^ 2), 0.12)
  end)

  it("turns with the view, and hides what is behind", function()
    local red, blue = look(3, { azimuth = 0, elevation = 0 })
    assert.is_true(red.x < blue.x and red.y > blue.y)
    red, blue = look(3, { azimuth = 180, elevation = 0 })
    assert.is_true(red.x > blue.x)
    red, blue = look(3, { azimuth = 90, elevation = 20 })
    assert.is_true(red.area < 0.1 * blue.area)
  end)

  it("shows a collider like material, and what is behind a clear one", function()
    for dimension = 2, 3 do
      local _, material = look(dimension, {})
      local _, collider = look(dimension, {}, 1)
      assert.near(0, math.abs(material.x - collider.x) + math.abs(material.y - collider.y), 1)
      assert.near(1, collider.area / material.area, 0.2)
    end
    local side = { azimuth = 90, elevation = 20 }
    assert.is_true(look(3, side, 1).area < 0.2 * look(3, side, 0.05).area)
  end)

  it("shows a ball in the same place in every style", function()
    for dimension = 2, 3 do
      local spheres = look(dimension, {})
      local splats = look(dimension, { style = "splats", color = "material" })
      assert.near(0, math.abs(spheres.x - splats.x) + math.abs(spheres.y - splats.y), 1.5)
      assert.near(1, splats.area / spheres.area, 0.3)
    end
  end)

  it("shows the floor through a liquid, the less the deeper it is", function()
    local function red_of_pool(depth)
      local folder <close> = shell.folder()
      local sim <close> = scenes.tank(3, { dx = 1 / 8 })
      local pool = mpm.box { min = { 0, 0, 0 }, max = { 1, depth, 1 } }
      sim:add { shape = pool, material = sim:material "water" }
      sim:render(folder / "a.png", { width = 60, height = 60, elevation = 80, style = "liquid" })
      local red, _, blue = select(3, shell.picture(folder / "a.png"))(30, 30)
      assert.is_true(blue > red + 20)
      return red
    end
    assert.is_true(red_of_pool(0.125) > red_of_pool(0.5) + 20)
  end)

  it("colours by a field through viridis, with a bar", function()
    local folder <close> = shell.folder()
    local sim <close> = scenes.tank(2)
    local function velocity(at) return { at.x < 0.5 and 0 or 2, 0 } end
    sim:add { shape = scenes.cube(2, 0, 1), material = sim:material "jelly", velocity = velocity }
    local view = { width = 200, height = 100, color = "velocity_x", range = { 0, 2 } }
    sim:render(folder / "a.png", view)
    local pixel = select(3, shell.picture(folder / "a.png"))
    local function is_yellow(r, g, b) return g > 2 * b and r > 2 * b end
    local function is_violet(r, g, b) return b > 2 * g and r > 2 * g end
    assert.is_true(is_violet(pixel(65, 50)) and is_yellow(pixel(110, 50)))
    assert.is_true(is_violet(pixel(183, 78)) and is_yellow(pixel(183, 20)))
    assert.error_matches(
      function() sim:render(folder / "a.png", { color = "presure" }) end,
      "pressure"
    )
  end)

  it(
    "zooms",
    function() assert.near(0.25, look(2, { zoom = 0.5 }).area / look(2, {}).area, 0.03) end
  )
end)
