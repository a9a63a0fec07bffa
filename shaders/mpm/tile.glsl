// A job's nodes in shared memory, one plane per component. Without SHARED_SUMS there is no room for
// the sums, which then go straight to the grid.
#include "mpm/velocities.glsl"
#include "sim/status.glsl"

// These strides put 32 consecutive cells of a block in 32 different banks.
const ivec3 STRIDE = DIM == 3 ? ivec3(68, 8, 1) : ivec3(24, 1, 0);
const int PLANE = TILE * STRIDE.x;
const uint TILE_NODES = uint(CORNERS) * BLOCK_NODES;

// The planes of values: velocity, fill, the velocity before any impulse, and damage.
const int BEFORE = DIM + GATHERS_FILL;
const int MEAN_DAMAGE = BEFORE + FLIP * DIM;
shared float tile_values[(MEAN_DAMAGE + FRACTURE) * PLANE];

uniform uint count_limit; // of a node's mass or volume

int tile_index(ivecd node) {
    ivec3 products = widen(node) * STRIDE;
    return products.x + products.y + products.z;
}

// Of the nth node of the tile, counted block by block.
int nth_tile_index(uint n) {
    ivecd block = tile_block(ivecd(0), int(n / BLOCK_NODES));
    return tile_index(BLOCK * block + unflatten(n % BLOCK_NODES, ivecd(BLOCK)));
}

Node nth_node(uint job, uint n) {
    return Node(jobs[job].slots[n / BLOCK_NODES], n % BLOCK_NODES);
}

vec3 tile_vector(int plane, int at) {
    at += plane * PLANE;
#if DIM == 3
    return vec3(tile_values[at], tile_values[PLANE + at], tile_values[2 * PLANE + at]);
#else
    return vec3(tile_values[at], tile_values[PLANE + at], 0.0);
#endif
}

vec4 tile_node(int at) {
#if GATHERS_FILL
    return vec4(tile_vector(0, at), tile_values[DIM * PLANE + at]);
#else
    return vec4(tile_vector(0, at), 0.0);
#endif
}

// Mass and volume only grow, so their total passes the limit exactly if some addition sees it do
// so. A bound on mass also bounds momentum.
bool overfills(uint index, int plane, int sum) {
    int before = atomicAdd(sums[index + uint(plane) * BLOCK_NODES], sum);
    return (plane == MASS || plane == VOLUME) && max(uint(sum), uint(before + sum)) > count_limit;
}

void fail_crowded(uint job, int substep) {
    fail(substep, FAILED_CROWDED, get_id(load_record(jobs[job].first)));
}

#if SHARED_SUMS
shared int tile_sums[PLANES * PLANE];

void open_sums(int at, Node node) {
    for (int plane = 0; plane < PLANES; plane++) {
        tile_sums[plane * PLANE + at] = 0;
    }
}

void deposit(int plane, int at, int amount) {
    atomicAdd(tile_sums[plane * PLANE + at], amount);
}

void flush_tile(uint job, int substep) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        int at = nth_tile_index(n);
        int mass = tile_sums[MASS * PLANE + at], volume = tile_sums[VOLUME * PLANE + at];
        if (!bool(WIDE_SUMS) && (mass | volume) == 0) {
            continue;
        }
        Node node = nth_node(job, n);
        uint index = sum_index(node.slot, 0, node.place);
        for (int plane = 0; plane < PLANES; plane++) {
            if (plane != MASS && plane != VOLUME) {
                overfills(index, plane, tile_sums[plane * PLANE + at]);
            }
        }
        if (overfills(index, MASS, mass) ||
            (bool(VOLUME_CHANNEL) && overfills(index, VOLUME, volume))) {
            fail_crowded(job, substep);
        }
    }
}
#else
shared uint tile_sum_index[PLANE];
bool has_overfilled = false;

void open_sums(int at, Node node) {
    tile_sum_index[at] = sum_index(node.slot, 0, node.place);
}

void deposit(int plane, int at, int amount) {
    has_overfilled = overfills(tile_sum_index[at], plane, amount) || has_overfilled;
}

void flush_tile(uint job, int substep) {
    if (has_overfilled) {
        fail_crowded(job, substep);
    }
}
#endif

void load_tile(uint job) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        int at = nth_tile_index(n);
        Node node = nth_node(job, n);
        vec4 value = nodes[node_index(node)];
        for (int axis = 0; axis < DIM; axis++) {
            tile_values[axis * PLANE + at] = value[axis];
#if FLIP
            tile_values[(BEFORE + axis) * PLANE + at] = nodes[node_index(node) + BLOCK_NODES][axis];
#endif
        }
#if GATHERS_FILL
        tile_values[DIM * PLANE + at] = value.w;
#endif
#if FRACTURE
        tile_values[MEAN_DAMAGE * PLANE + at] = nodes[damage_index(node)].x;
#endif
        open_sums(at, node);
    }
}
