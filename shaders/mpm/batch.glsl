// The scatter on a CPU, where an atomic costs as much as 20 multiplications. A batch of particles
// leave their parcels in a list for each cell; then one thread sums a cell's, and adds that once.
// It is for the quadratic spline in 3D, without FLIP.
#include "mpm/scatter.glsl"

shared vec4 parcels[5 * BATCH];
shared int last_in_cell[PLANE]; // by the first node of the support; -1 if it has none
shared int batch_cells[BATCH], batch_cell_count;

void open_batches() {
    for (uint n = gl_LocalInvocationIndex; n < PLANE; n += gl_WorkGroupSize.x) {
        last_in_cell[n] = -1;
    }
    batch_cell_count = 0;
}

void scatter(Parcel p, uint particle) {
    int cell = tile_index(p.support.first), at = 5 * int(particle % BATCH);
    int earlier = atomicExchange(last_in_cell[cell], at);
    if (earlier < 0) {
        batch_cells[atomicAdd(batch_cell_count, 1)] = cell;
    }
    parcels[at] = vec4(p.motion.at_first, p.mass);
    for (int axis = 0; axis < 3; axis++) {
        parcels[at + 1 + axis] = vec4(p.motion.steps[axis], p.support.fraction[axis]);
    }
    parcels[at + 4] = vec4(earlier, p.volume, p.material, p.damage);
}

// Gives the place of the one before it in its cell.
int add_parcel(int at) {
    vec4 first = parcels[at], x = parcels[at + 1], y = parcels[at + 2], z = parcels[at + 3];
    vec4 rest = parcels[at + 4];
    Support s = support_at(ivecd(SUPPORT_SHIFT));
    s.weight = vec4[](spline_weights(x.w), spline_weights(y.w), spline_weights(z.w));
    Ramp motion = Ramp(first.xyz, mat3(x.xyz, y.xyz, z.xyz));
    Parcel p = Parcel(s, uint(rest.z), first.w, rest.y, rest.w, motion, motion);
    scatter_plane(p, 0);
    scatter_plane(p, 1);
    scatter_plane(p, 2);
    return int(rest.x);
}

#define EACH_IN_PLANE(plane, at)                                                                   \
    for (int plane = 0; plane < PLANES; plane++)                                                   \
        for (int n = 0, at = 0; n < 9; n++, at = n / 3 * STRIDE.y + n % 3)

// The planes along x move down one by one, so that the loop over them can stay rolled.
void scatter_cell(int cell) {
    EACH_IN_PLANE(plane, at) {
        for (int x = 0; x < 3; x++) {
            cell_sums[plane * PLANE + at + x * STRIDE.x] = 0;
        }
    }
    int parcel = atomicExchange(last_in_cell[cell], -1);
    do {
        parcel = add_parcel(parcel);
    } while (parcel >= 0);
    int x = 0;
    do {
        EACH_IN_PLANE(plane, at) {
            int own = plane * PLANE + at;
            add_to_tile(plane, cell + x * STRIDE.x + at, cell_sums[own]);
            cell_sums[own] = cell_sums[own + STRIDE.x];
            cell_sums[own + STRIDE.x] = cell_sums[own + 2 * STRIDE.x];
        }
    } while (++x < planes);
}

// All threads call it.
void scatter_batch() {
    wait_for_group();
    int n = int(gl_LocalInvocationIndex), count = batch_cell_count;
    wait_for_group();
    batch_cell_count = 0;
    if (n < count) {
        do {
            scatter_cell(batch_cells[n]);
            n += GROUP_SIZE;
        } while (n < count);
    }
    wait_for_group();
}
