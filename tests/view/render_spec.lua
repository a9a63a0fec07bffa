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

  it(
    "zooms",
    function() assert.near(0.25, look(2, { zoom = 0.5 }).area / look(2, {}).area, 0.03) end
  )
end)
