// The scatter on a CPU, where an atomic costs as much as 20 multiplications. A batch of particles
// leave their parcels in a list for each cell; then one thread sums a cell's, and adds that once.
// It is for the quadratic spline in 3D, without FLIP or separate bodies, and for a group that runs
// in lockstep.
#include "solvers/mpm/scatter.glsl"

const int PARCEL_PAIRS = 10 + 2 * MEAN_STRAIN;
shared double
    parcels[PARCEL_PAIRS * BATCH]; // as pairs of floats: solvers/mpm/paired_sums.glsl says why
shared int last_in_cell[PLANE];    // by the first node of the support; -1 if it has none
shared int batch_cells[BATCH], batch_cell_count;

void open_batches() {
    for (uint n = gl_LocalInvocationIndex; n < PLANE; n += gl_WorkGroupSize.x) {
        last_in_cell[n] = -1;
    }
    batch_cell_count = 0;
    tile_reach = 0u;
}

void put(int at, vec4 values) {
    parcels[at] = packDouble2x32(floatBitsToUint(values.xy));
    parcels[at + 1] = packDouble2x32(floatBitsToUint(values.zw));
}

vec4 take(int at) {
    return uintBitsToFloat(uvec4(unpackDouble2x32(parcels[at]), unpackDouble2x32(parcels[at + 1])));
}

void scatter(Parcel p, uint particle) {
    int cell = tile_index(p.support.first), at = PARCEL_PAIRS * int(particle % BATCH);
    int earlier = atomicExchange(last_in_cell[cell], at);
    if (earlier < 0) {
        batch_cells[atomicAdd(batch_cell_count, 1)] = cell;
    }
    put(at, vec4(p.motion.at_first, p.mass));
    for (int axis = 0; axis < 3; axis++) {
        put(at + 2 + 2 * axis, vec4(p.motion.steps[axis], p.support.fraction[axis]));
    }
    put(at + 8, vec4(earlier, p.volume, p.material, p.solid.damage));
#if MEAN_STRAIN
    put(at + 10, vec4(p.solid.compliance, p.solid.strain, 0.0, 0.0));
#endif
}

// Gives the place of the one before it in its cell.
int add_parcel(int at) {
    vec4 first = take(at), x = take(at + 2), y = take(at + 4), z = take(at + 6);
    vec4 rest = take(at + 8);
    Support s = support_at(ivecd(SUPPORT_SHIFT));
    s.weight = vec4[](spline_weights(x.w), spline_weights(y.w), spline_weights(z.w));
    Ramp motion = Ramp(first.xyz, mat3(x.xyz, y.xyz, z.xyz));
    vec4 strain = bool(MEAN_STRAIN) ? take(at + PARCEL_PAIRS - 2) : vec4(0.0);
    Solid solid = Solid(rest.w, strain.x, strain.y, vecd(0.0));
    Parcel p = Parcel(s, uint(rest.z), first.w, rest.y, solid, motion, motion);
    scatter_plane(p, 0, true);
    scatter_plane(p, 1, true);
    scatter_plane(p, 2, true);
    return int(rest.x);
}

#define EACH_IN_PLANE(plane, at)                                                                   \
    for (int plane = 0; plane < PLANES; plane++)                                                   \
        for (int n = 0, at = 0; n < 9; n++, at = n / 3 * STRIDE.y + n % 3)

// Each thread has a cell of its own, so in lockstep no two are at one node.
void add_first_plane(int first) {
    for (int pair = 0; pair < PAIRS; pair++) {
        for (int y = 0; y < 3; y++) {
            for (int z = 0; z < 3; z++) {
                int at = y * STRIDE.y + z, own = 2 * pair * PLANE + at;
                add_pair_to_tile(pair, first + at, ivec2(cell_sums[own], cell_sums[own + PLANE]));
                groupMemoryBarrier();
            }
        }
    }
}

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
        add_first_plane(cell + x * STRIDE.x);
        EACH_IN_PLANE(plane, at) {
            int own = plane * PLANE + at;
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
        uint firsts = 0u;
        do {
            int cell = batch_cells[n];
            scatter_cell(cell);
            firsts |= reach_bits(ivec3(cell) / STRIDE % TILE);
            n += GROUP_SIZE;
        } while (n < count);
        atomicOr(tile_reach, firsts | firsts << 1 | firsts << 2);
    }
    wait_for_group();
}
