// The values that a job's particles gather. A GPU copies them to shared memory first. llvmpipe
// reads that a word and a thread at a time, so it fetches them from the grid: lib/fetch.glsl.
#include "mpm/tile.glsl"

struct NodeValues {
    vec4 now; // velocity and fill
    vec3 before;
    float damage;
};

NodeValues grid_values(uint at) {
    return NodeValues(fetch_node(at), bool(FLIP) ? fetch_node(at + BLOCK_NODES).xyz : vec3(0.0),
                      bool(FRACTURE) ? fetch_node(at + damage_index(Node(0u, 0u))).x : 0.0);
}

#if SOFTWARE
uvec4 low_blocks, high_blocks; // along x, as their first node_index

void load_tile(uint job) {
    for (int k = 0; k < CORNERS / 2; k++) {
        low_blocks[k] = node_index(Node(jobs[job].slots[k], 0u));
        high_blocks[k] = node_index(Node(jobs[job].slots[CORNERS / 2 + k], 0u));
    }
}

NodeValues tile_values_at(ivecd first, ivec3 node) {
    ivec3 point = widen(first) + node;
    uvec4 blocks = point.x < BLOCK ? low_blocks : high_blocks;
#if DIM == 3
    blocks.xy = point.y < BLOCK ? blocks.xy : blocks.zw;
#endif
    uint block = point[DIM - 1] < BLOCK ? blocks.x : blocks.y;
    return grid_values(block + flatten(ivecd(point) & (BLOCK - 1), ivecd(BLOCK)));
}
#else
// The planes: velocity, fill, the velocity before any impulse, and damage.
const int BEFORE = DIM + GATHERS_FILL, MEAN_DAMAGE = BEFORE + FLIP * DIM;
shared float tile_values[(MEAN_DAMAGE + FRACTURE) * PLANE];

void load_tile(uint job) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        int at = tile_index(nth_point(n));
        NodeValues values = grid_values(node_index(nth_node(job, n)));
        for (int axis = 0; axis < DIM; axis++) {
            tile_values[axis * PLANE + at] = values.now[axis];
#if FLIP
            tile_values[(BEFORE + axis) * PLANE + at] = values.before[axis];
#endif
        }
#if GATHERS_FILL
        tile_values[DIM * PLANE + at] = values.now.w;
#endif
#if FRACTURE
        tile_values[MEAN_DAMAGE * PLANE + at] = values.damage;
#endif
    }
}

vec3 tile_vector(int plane, int at) {
    at += plane * PLANE;
#if DIM == 3
    return vec3(tile_values[at], tile_values[PLANE + at], tile_values[2 * PLANE + at]);
#else
    return vec3(tile_values[at], tile_values[PLANE + at], 0.0);
#endif
}

// In one expression, since NVIDIA's compiler can lose a store to a part of a constant.
NodeValues tile_values_at(ivecd first, ivec3 node) {
    int at = tile_index(first) + node.x * STRIDE.x + node.y * STRIDE.y + node.z;
    return NodeValues(
        vec4(tile_vector(0, at), bool(GATHERS_FILL) ? tile_values[DIM * PLANE + at] : 0.0),
        bool(FLIP) ? tile_vector(BEFORE, at) : vec3(0.0),
        bool(FRACTURE) ? tile_values[MEAN_DAMAGE * PLANE + at] : 0.0);
}
#endif
