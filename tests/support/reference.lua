-- MPM in double precision, written from the equations and sharing nothing with the shaders.
-- Matrices are 3x3 lists of rows; 2D is plane strain. There are no walls.
local reference = {}

local function matrix(entry)
  local m = {}
  for i = 1, 3 do
    m[i] = { entry(i, 1), entry(i, 2), entry(i, 3) }
  end
  return m
end

local I = matrix(function(i, j) return i == j and 1 or 0 end)

local function sum(a, A, b, B)
  return matrix(function(i, j) return a * A[i][j] + b * B[i][j] end)
end

local function product(A, B)
  return matrix(function(i, j) return A[i][1] * B[1][j] + A[i][2] * B[2][j] + A[i][3] * B[3][j] end)
end

local function transpose(A)
  return matrix(function(i, j) return A[j][i] end)
end

local function cofactors(A)
  return matrix(function(i, j)
    local i1, i2, j1, j2 = i % 3 + 1, (i + 1) % 3 + 1, j % 3 + 1, (j + 1) % 3 + 1
    return A[i1][j1] * A[i2][j2] - A[i1][j2] * A[i2][j1]
  end)
end

local function determinant(A)
  local C = cofactors(A)
  return A[1][1] * C[1][1] + A[1][2] * C[1][2] + A[1][3] * C[1][3]
end

local function trace(A) return A[1][1] + A[2][2] + A[3][3] end

local function rotation_of(F)
  local R = F
  for _ = 1, 12 do
    R = sum(0.5, R, 0.5 / determinant(R), cofactors(R))
  end
  return R
end

local function lame(m)
  local E, nu = m.youngs_modulus, m.poisson_ratio
  return E * nu / ((1 + nu) * (1 - 2 * nu)), E / (2 * (1 + nu))
end

-- Kirchhoff stress by model.
local STRESS = {}

function STRESS.dust() return sum(0, I, 0, I) end

function STRESS.fluid(m, p)
  local pressure = math.max(m.bulk_modulus / m.gamma * (p.J ^ -m.gamma - 1), -m.tensile_strength)
  local rate = sum(1, sum(1, p.C, 1, transpose(p.C)), -2 / 3 * trace(p.C), I)
  return sum(p.J * m.viscosity, rate, -p.J * pressure, I)
end

function STRESS.elastic(m, p)
  local lambda, mu = lame(m)
  local J = determinant(p.F)
  local shape = product(sum(1, p.F, -1, rotation_of(p.F)), transpose(p.F))
  return sum(2 * mu, shape, lambda * J * (J - 1), I)
end

function STRESS.neo_hookean(m, p)
  local lambda, mu = lame(m)
  return sum(mu, product(p.F, transpose(p.F)), lambda * math.log(determinant(p.F)) - mu, I)
end

local SPLINES = {
  linear = function(r) return math.max(1 - r, 0) end,
  quadratic = function(r) return r < 0.5 and 0.75 - r * r or math.max(1.5 - r, 0) ^ 2 / 2 end,
  cubic = function(r) return r < 1 and r ^ 3 / 2 - r * r + 2 / 3 or math.max(2 - r, 0) ^ 3 / 6 end,
}

-- A particle's nodes, each with its key, weight w and offset r, and the moment D along each axis.
local function support_of(scene, x)
  local dx, flat, spline = scene.dx, scene.dimension == 2, SPLINES[scene.kernel or "quadratic"]
  local i0, j0, k0 = math.floor(x[1] / dx), math.floor(x[2] / dx), math.floor(x[3] / dx)
  local support, D = {}, { 0, 0, flat and 1 or 0 }
  for i = i0 - 1, i0 + 2 do
    for j = j0 - 1, j0 + 2 do
      for k = flat and 0 or k0 - 1, flat and 0 or k0 + 2 do
        local r, w = { i * dx - x[1], j * dx - x[2], k * dx - x[3] }, 1
        for axis = 1, scene.dimension do
          w = w * spline(math.abs(r[axis]) / dx)
        end
        for axis = 1, 3 do
          D[axis] = D[axis] + w * r[axis] ^ 2
        end
        if w > 0 then table.insert(support, { key = (i * 1000 + j) * 1000 + k, w = w, r = r }) end
      end
    end
  end
  return support, D
end

local function scatter(scene, particles)
  local grid, affine = {}, (scene.transfer == "pic" or scene.transfer == "flip") and 0 or 1
  for _, p in ipairs(particles) do
    local stress = STRESS[p.material.model](p.material, p)
    local pull = scene.force and scene.force(p.x, p.v, scene.time) or { 0, 0, 0 }
    local support, D = support_of(scene, p.x)
    for _, at in ipairs(support) do
      local node = grid[at.key] or { mass = 0, momentum = { 0, 0, 0 }, force = { 0, 0, 0 } }
      local mass = at.w * p.mass
      grid[at.key], node.mass = node, node.mass + mass
      for i = 1, scene.dimension do
        local speed, acceleration = p.v[i], pull[i] + scene.gravity[i]
        for j = 1, 3 do
          speed = speed + affine * p.C[i][j] * at.r[j]
          acceleration = acceleration - stress[i][j] * at.r[j] / D[j] / p.material.density
        end
        node.momentum[i] = node.momentum[i] + mass * speed
        node.force[i] = node.force[i] + mass * acceleration
      end
    end
  end
  return grid
end

local function gather(scene, grid, p)
  local dt, v, before, C = scene.dt, { 0, 0, 0 }, { 0, 0, 0 }, sum(0, I, 0, I)
  local support, D = support_of(scene, p.x)
  for _, at in ipairs(support) do
    local node = grid[at.key]
    for i = 1, scene.dimension do
      local speed = (node.momentum[i] + dt * node.force[i]) / node.mass
      v[i], before[i] = v[i] + at.w * speed, before[i] + at.w * node.momentum[i] / node.mass
      for j = 1, 3 do
        C[i][j] = C[i][j] + at.w * speed * at.r[j] / D[j]
      end
    end
  end
  p.C, p.F, p.J = C, product(sum(1, I, dt, C), p.F), p.J * (1 + dt * trace(C))
  local separation = scene.separation and scene.separation[determinant(p.F) < 1 and 1 or 2] or 0
  for i = 1, 3 do
    local own = (scene.flip or 0) * (p.v[i] - before[i])
    p.v[i], p.x[i] = v[i] + own, p.x[i] + dt * (v[i] + separation * own)
  end
end

local function from_flat(flat, dimension, rest)
  return matrix(
    function(i, j)
      return i <= dimension and j <= dimension and flat[(i - 1) * dimension + j] or rest[i][j]
    end
  )
end

-- Takes lists as sim:add does, with `deformations` and `materials` too.
function reference.particles(dimension, lists)
  local particles = {}
  for i, x in ipairs(lists.positions) do
    local v, F = lists.velocities[i], from_flat(lists.deformations[i], dimension, I)
    particles[i] = {
      x = { x[1], x[2], x[3] or 0 },
      v = { v[1], v[2], v[3] or 0 },
      C = from_flat(lists.affines[i], dimension, sum(0, I, 0, I)),
      F = F,
      J = determinant(F),
      mass = lists.masses[i],
      material = lists.materials[i],
    }
  end
  return particles
end

-- `scene` has dimension, dx, dt, time and gravity, and may have transfer, flip, separation, kernel
-- and force(x, v, t). Its nodes start at the origin.
function reference.step(scene, particles)
  local grid = scatter(scene, particles)
  for _, p in ipairs(particles) do
    gather(scene, grid, p)
  end
  scene.time = scene.time + scene.dt
end

function reference.column(particles, name, dimension)
  local rows = {}
  for i, p in ipairs(particles) do
    rows[i] = table.move(p[name], 1, dimension, 1, {})
  end
  return rows
end

return reference
