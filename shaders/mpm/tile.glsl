// A job's nodes in shared memory, one plane per component.
#include "mpm/status.glsl"
#include "mpm/sums.glsl"

// These strides put 32 consecutive cells of a block in 32 different banks.
const ivec3 STRIDE = DIM == 3 ? ivec3(68, 8, 1) : ivec3(24, 1, 0);
const int PLANE = TILE * STRIDE.x;
const uint TILE_NODES = uint(CORNERS) * BLOCK_NODES;

shared float tile_values[(DIM + CORRECT_VOLUME) * PLANE];
shared int tile_sums[PLANES * PLANE];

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

vec4 tile_node(int at) {
    vec4 node = vec4(tile_values[at], tile_values[PLANE + at], 0.0, 0.0);
#if DIM == 3
    node.z = tile_values[2 * PLANE + at];
#endif
#if CORRECT_VOLUME
    node.w = tile_values[DIM * PLANE + at];
#endif
    return node;
}

void load_tile(uint job) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        int at = nth_tile_index(n);
        vec4 node = nodes[jobs[job].slots[n / BLOCK_NODES] * BLOCK_NODES + n % BLOCK_NODES];
        for (int axis = 0; axis < DIM; axis++) {
            tile_values[axis * PLANE + at] = node[axis];
        }
#if CORRECT_VOLUME
        tile_values[DIM * PLANE + at] = node.w;
#endif
        for (int plane = 0; plane < PLANES; plane++) {
            tile_sums[plane * PLANE + at] = 0;
        }
    }
}

// Mass and volume only grow, so their total passes the limit exactly if some addition sees it do
// so. A bound on mass also bounds momentum.
bool overfills(uint index, int sum) {
    return max(uint(sum), uint(atomicAdd(sums[index], sum) + sum)) > count_limit;
}

void flush_tile(uint job, int substep) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        int at = nth_tile_index(n);
        int mass = tile_sums[MASS * PLANE + at], volume = tile_sums[VOLUME * PLANE + at];
        if (!bool(WIDE_SUMS) && (mass | volume) == 0) {
            continue;
        }
        uint index = sum_index(jobs[job].slots[n / BLOCK_NODES], 0, n % BLOCK_NODES);
        for (int plane = 0; plane < PLANES; plane++) {
            if (plane != MASS && plane != VOLUME) {
                atomicAdd(sums[index + uint(plane) * BLOCK_NODES], tile_sums[plane * PLANE + at]);
            }
        }
        if (overfills(index + uint(MASS) * BLOCK_NODES, mass) ||
            (bool(VOLUME_CHANNEL) && overfills(index + uint(VOLUME) * BLOCK_NODES, volume))) {
            fail(substep, FAILED_CROWDED, get_id(load_record(jobs[job].first)));
        }
    }
}
