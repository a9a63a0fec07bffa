// Depositing on a CPU, where an atomic costs as much as 20 multiplications. A batch of particles
// leave their contributions in a list for each cell. One thread then sums a cell's list, and adds
// the total to the tile. This serves the quadratic spline in 3D, without FLIP or separate bodies,
// and needs a work group that runs in lockstep.
#include "solvers/mpm/tile/deposit.glsl"

const int ENTRY_PAIRS = BATCH_PAIRS(MEAN_STRAIN);
shared uint64_t batch[ENTRY_PAIRS * BATCH]; // pairs of floats, which llvmpipe loads faster
shared int last_in_cell[PLANE];             // by the support's first node; -1 for an empty list
shared int batch_cells[BATCH], batch_cell_count;

void clear_batch() {
    for (uint n = gl_LocalInvocationIndex; n < PLANE; n += gl_WorkGroupSize.x) {
        last_in_cell[n] = -1;
    }
    batch_cell_count = 0;
    tile_reach = 0u;
}

void put(int at, vec4 values) {
    batch[at] = packUint2x32(floatBitsToUint(values.xy));
    batch[at + 1] = packUint2x32(floatBitsToUint(values.zw));
}

vec4 take(int at) {
    return uintBitsToFloat(uvec4(unpackUint2x32(batch[at]), unpackUint2x32(batch[at + 1])));
}

void deposit(Contribution c, uint particle) {
    int cell = tile_index(c.support.first, ivec3(0)), at = ENTRY_PAIRS * int(particle % BATCH);
    int earlier = atomicExchange(last_in_cell[cell], at);
    if (earlier < 0) {
        batch_cells[atomicAdd(batch_cell_count, 1)] = cell;
    }
    put(at, vec4(c.motion.at_first, c.mass));
    for (int axis = 0; axis < 3; axis++) {
        put(at + 2 + 2 * axis, vec4(c.motion.steps[axis], c.support.fraction[axis]));
    }
    put(at + 8, vec4(earlier, c.volume, c.material, c.solid.damage));
#if MEAN_STRAIN
    put(at + 10, vec4(c.solid.compliance, c.solid.strain, 0.0, 0.0));
#endif
}

// Adds one entry of a cell's list to cell_sums. Returns the entry before it, or -1.
int add_entry(int at) {
    vec4 first = take(at), x = take(at + 2), y = take(at + 4), z = take(at + 6);
    vec4 rest = take(at + 8);
    Support s = support_at(ivecd(SUPPORT_SHIFT));
    s.weight = vec4[](quadratic_weights(x.w), quadratic_weights(y.w), quadratic_weights(z.w));
    Ramp motion = Ramp(first.xyz, mat3(x.xyz, y.xyz, z.xyz));
    vec4 strain = bool(MEAN_STRAIN) ? take(at + ENTRY_PAIRS - 2) : vec4(0.0);
    SolidTerms solid = SolidTerms(rest.w, strain.x, strain.y, vecd(0.0));
    Contribution c =
        Contribution(s, NO_FAR_NODES, uint(rest.z), first.w, rest.y, solid, motion, motion);
    deposit_plane(c, 0, true);
    deposit_plane(c, 1, true);
    deposit_plane(c, 2, true);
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

// The planes of cell_sums move down along x one by one, so that the loop over them can stay rolled.
void deposit_cell(int cell) {
    EACH_IN_PLANE(plane, at) {
        for (int x = 0; x < 3; x++) {
            cell_sums[plane * PLANE + at + x * STRIDE.x] = 0;
        }
    }
    int entry = atomicExchange(last_in_cell[cell], -1);
    do {
        entry = add_entry(entry);
    } while (entry >= 0);
    int x = 0;
    do {
        add_first_plane(cell + x * STRIDE.x);
        EACH_IN_PLANE(plane, at) {
            int own = plane * PLANE + at;
            cell_sums[own] = cell_sums[own + STRIDE.x];
            cell_sums[own + STRIDE.x] = cell_sums[own + 2 * STRIDE.x];
        }
    } while (++x < rolled_support);
}

// All threads must call it.
void deposit_batch() {
    wait_for_group();
    int n = int(gl_LocalInvocationIndex), count = batch_cell_count;
    wait_for_group();
    batch_cell_count = 0;
    if (n < count) {
        uint firsts = 0u;
        do {
            int cell = batch_cells[n];
            deposit_cell(cell);
            firsts |= reach_bits(ivec3(cell) / STRIDE % TILE);
            n += GROUP_SIZE;
        } while (n < count);
        atomicOr(tile_reach, firsts | firsts << 1 | firsts << 2);
    }
    wait_for_group();
}
