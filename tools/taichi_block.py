"""The small cases of scenes/bench/block.lua as MLS-MPM in Taichi, on the CPU.

Usage: taichi_block.py fluid|elastic SIDE. It prints the milliseconds per substep, and the height of
the centre of mass at the end, by which the two programs can be compared.
"""

import sys
import time

import taichi as ti

MODEL, SIDE = sys.argv[1], int(sys.argv[2])
WARM_UP, TIMED = 50, 400
CELLS, FLOOR, DT, GRAVITY = 256, 8, 5e-5, 9.8
DX, COUNT, DENSITY = 1 / CELLS, (2 * SIDE) ** 3, 1000
BULK_MODULUS, GAMMA, VISCOSITY = 2.86e5, 7.15, 0.01
YOUNG, POISSON = 1e5, 0.3
MU = YOUNG / (2 * (1 + POISSON))
LAMBDA = 2 * MU * POISSON / (1 - 2 * POISSON)
BLOCK = 8

ti.init(arch=ti.cpu, log_level=ti.WARN)

position, velocity = ti.Vector.field(3, float), ti.Vector.field(3, float)
gradient, deformation = ti.Matrix.field(3, 3, float), ti.Matrix.field(3, 3, float)
volume_ratio = ti.field(float)
ti.root.dense(ti.i, COUNT).place(
    position, velocity, gradient, volume_ratio if MODEL == "fluid" else deformation
)
ti.root.dense(ti.i, COUNT).place(deformation if MODEL == "fluid" else volume_ratio)

# Momentum and then velocity, with the mass last. Taichi's own sparse grids are slower than a dense
# one with a mark on each block that is in use.
nodes = ti.Vector.field(4, float, (CELLS,) * 3)
in_use = ti.field(int, (CELLS // BLOCK,) * 3)


@ti.kernel
def start():
    for p in position:
        row = ti.Vector([p // (2 * SIDE) ** 2, p // (2 * SIDE) % (2 * SIDE), p % (2 * SIDE)])
        corner = ti.Vector([(CELLS - SIDE) / 2, FLOOR + 2, (CELLS - SIDE) / 2])
        position[p] = (corner + 0.25 + 0.5 * row) * DX
        velocity[p] = [0, -1, 0]
        gradient[p] = ti.Matrix.zero(float, 3, 3)
        deformation[p] = ti.Matrix.identity(float, 3)
        volume_ratio[p] = 1


@ti.func
def support(x):
    first = ti.floor(x / DX - 0.5, int)
    f = x / DX - first
    return first, f, [0.5 * (1.5 - f) ** 2, 0.75 - (f - 1) ** 2, 0.5 * (f - 0.5) ** 2]


@ti.func
def kirchhoff_stress(p):
    one, rate = ti.Matrix.identity(float, 3), gradient[p]
    stress = ti.Matrix.zero(float, 3, 3)
    if ti.static(MODEL == "fluid"):
        ratio = volume_ratio[p]
        shear = rate + rate.transpose() - 2 / 3 * rate.trace() * one
        stress = ratio * (VISCOSITY * shear - BULK_MODULUS / GAMMA * (ratio**-GAMMA - 1) * one)
    else:
        f = deformation[p]
        rotation, _ = ti.polar_decompose(f)
        ratio = f.determinant()
        stress = 2 * MU * (f - rotation) @ f.transpose() + LAMBDA * ratio * (ratio - 1) * one
    return stress


@ti.func
def scatter(p):
    first, f, w = support(position[p])
    ramp = DX * gradient[p] - 4 * DT / (DENSITY * DX) * kirchhoff_stress(p)
    for i, j, k in ti.static(ti.ndrange(3, 3, 3)):
        step = ti.Vector([i, j, k])
        v = velocity[p] + ramp @ (step - f)
        nodes[first + step] += w[i].x * w[j].y * w[k].z * ti.Vector([v.x, v.y, v.z, 1])
    for corner in ti.static(ti.grouped(ti.ndrange(2, 2, 2))):
        in_use[(first + 2 * corner) // BLOCK] = 1


@ti.func
def update(node):
    if nodes[node].w > 0:
        v = nodes[node].xyz / nodes[node].w - ti.Vector([0, GRAVITY * DT, 0])
        low, high = node <= ti.Vector([1, FLOOR, 1]), node >= CELLS - 2
        nodes[node].xyz = ti.select((low & (v < 0)) | (high & (v > 0)), 0, v)


@ti.func
def gather(p):
    first, f, w = support(position[p])
    v, rate = ti.Vector.zero(float, 3), ti.Matrix.zero(float, 3, 3)
    for i, j, k in ti.static(ti.ndrange(3, 3, 3)):
        step = ti.Vector([i, j, k])
        share = w[i].x * w[j].y * w[k].z * nodes[first + step].xyz
        v += share
        rate += 4 / DX * share.outer_product(step - f)
    velocity[p], gradient[p] = v, rate
    position[p] += DT * v
    if ti.static(MODEL == "fluid"):
        volume_ratio[p] = ti.min(volume_ratio[p] * (1 + DT * rate.trace()), 1)
    else:
        deformation[p] += DT * rate @ deformation[p]


@ti.kernel
def substep():
    for p in position:
        scatter(p)
    for block in ti.grouped(in_use):
        if in_use[block]:
            for step in ti.grouped(ti.ndrange(BLOCK, BLOCK, BLOCK)):
                update(BLOCK * block + step)
    for p in position:
        gather(p)
    for block in ti.grouped(in_use):
        if in_use[block]:
            in_use[block] = 0
            for step in ti.grouped(ti.ndrange(BLOCK, BLOCK, BLOCK)):
                nodes[BLOCK * block + step] = 0


def seconds_for(substeps: int) -> float:
    started = time.perf_counter()
    for _ in range(substeps):
        substep()
    ti.sync()
    return time.perf_counter() - started


start()
seconds_for(WARM_UP)
milliseconds = 1e3 * seconds_for(TIMED) / TIMED
print(f"{milliseconds:.4f} ms, {position.to_numpy()[:, 1].mean(dtype=float):.6f} m")
