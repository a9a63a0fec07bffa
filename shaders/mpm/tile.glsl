// A job's nodes, and their places in a plane of shared memory.
#include "mpm/velocities.glsl"

const uint TILE_NODES = uint(CORNERS) * BLOCK_NODES;

// The nth node of the tile, counted block by block.
ivecd nth_point(uint n) {
    ivecd block = tile_block(ivecd(0), int(n / BLOCK_NODES));
    return BLOCK * block + unflatten(n % BLOCK_NODES, ivecd(BLOCK));
}

Node nth_node(uint job, uint n) {
    return Node(jobs[job].slots[n / BLOCK_NODES], n % BLOCK_NODES);
}

// On a GPU, these strides put 32 consecutive cells of a block in 32 different banks.
#if SOFTWARE
const ivec3 STRIDE = DIM == 2 ? ivec3(16, 1, 0) : ivec3(64, 8, 1);
#else
const ivec3 STRIDE = DIM == 2 ? ivec3(24, 1, 0) : ivec3(68, 8, 1);
#endif
const int PLANE = TILE * STRIDE.x;

// SUPPORT, as a uniform so that the loops over x stay rolled. Unrolled, they hold a register for
// every node, and fewer threads fit on a multiprocessor.
uniform int planes = SUPPORT;

int tile_index(ivecd point) {
    ivec3 products = widen(point) * STRIDE;
    return products.x + products.y + products.z;
}
