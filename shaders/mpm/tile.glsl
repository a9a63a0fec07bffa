// A job's nodes in shared memory: the values that its particles gather.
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

void next_plane(inout Support s) {
    s.weight[0] = s.weight[0].yzwx;
    s.slope[0] = s.slope[0].yzwx;
}

int tile_index(ivecd point) {
    ivec3 products = widen(point) * STRIDE;
    return products.x + products.y + products.z;
}

// The planes of values: velocity, fill, the velocity before any impulse, and damage.
const int BEFORE = bool(SOFTWARE) ? 0 : DIM + GATHERS_FILL;
const int MEAN_DAMAGE = BEFORE + FLIP * DIM;
shared float tile_values[max((MEAN_DAMAGE + FRACTURE) * PLANE, 1)];

vec3 tile_vector(int plane, int at) {
    at += plane * PLANE;
#if DIM == 3
    return vec3(tile_values[at], tile_values[PLANE + at], tile_values[2 * PLANE + at]);
#else
    return vec3(tile_values[at], tile_values[PLANE + at], 0.0);
#endif
}

#if SOFTWARE // which has no banks, and loads a vec4 for little more than a float
shared vec4 tile_nodes[PLANE];

vec4 tile_node(int at) {
    return tile_nodes[at];
}

void set_tile_node(int at, vec4 value) {
    tile_nodes[at] = value;
}
#else
vec4 tile_node(int at) {
    return vec4(tile_vector(0, at), bool(GATHERS_FILL) ? tile_values[DIM * PLANE + at] : 0.0);
}

void set_tile_node(int at, vec4 value) {
    for (int axis = 0; axis < DIM; axis++) {
        tile_values[axis * PLANE + at] = value[axis];
    }
#if GATHERS_FILL
    tile_values[DIM * PLANE + at] = value.w;
#endif
}
#endif

void load_tile(uint job) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        int at = tile_index(nth_point(n));
        Node node = nth_node(job, n);
        set_tile_node(at, fetch_node(node_index(node)));
#if FLIP
        vec4 before = fetch_node(node_index(node) + BLOCK_NODES);
        for (int axis = 0; axis < DIM; axis++) {
            tile_values[(BEFORE + axis) * PLANE + at] = before[axis];
        }
#endif
#if FRACTURE
        tile_values[MEAN_DAMAGE * PLANE + at] = fetch_node(damage_index(node)).x;
#endif
    }
}
