// Packs the held grid's blocks for the wait between two runs of substeps or, if `loading`, puts
// them back into the pool that a sort has rebuilt. A work group takes one block.
layout(local_size_x = 64) in;

#define NODE_ACCESS
#define WRITES_PLANES
#include "numerics/dispatch.glsl"
#include "solvers/mpm/contact/sides.glsl"
#include "solvers/mpm/grid/table.glsl"
#include "solvers/mpm/grid/velocities.glsl"

// Each block has its number and its nodes' velocities. With thin walls, the velocities of the far
// side and the nodes' planes follow.
layout(std430) restrict buffer held_blocks {
    uint held[];
};
const uint NODE_WORDS = uint(DIM + THIN_WALLS * (DIM + 4));
const uint BLOCK_WORDS = 1u + BLOCK_NODES * NODE_WORDS;

uniform uint held_count;
uniform bool loading;
uniform bool clearing; // loads zeros into every block of the pool, before the held ones are loaded

uint word_at(uint block, int word) {
    return block * BLOCK_WORDS + 1u + uint(word) * BLOCK_NODES + gl_LocalInvocationIndex;
}

void pack(uint block, int first, int count, vec4 values) {
    for (int k = 0; k < count; k++) {
        held[word_at(block, first + k)] = floatBitsToUint(values[k]);
    }
}

vec4 unpack(uint block, int first, int count) {
    vec4 values = vec4(0.0);
    for (int k = 0; k < count && !clearing; k++) {
        values[k] = uintBitsToFloat(held[word_at(block, first + k)]);
    }
    return values;
}

void pack_block(uint slot) {
    Node node = Node(slot, gl_LocalInvocationIndex);
    held[slot * BLOCK_WORDS] = block_in_slot[slot];
    pack(slot, 0, DIM, nodes[node_index(node)]);
#if THIN_WALLS
    vec4 plane = wall_planes[plane_index(node, plane_set)];
    vec4 far_side = nodes[node_index(Node(slot + block_count, node.place))];
    pack(slot, DIM, DIM, plane == vec4(0.0) ? vec4(0.0) : far_side);
    pack(slot, 2 * DIM, 4, plane);
#endif
}

// All threads must call it. The slot may be NOWHERE, since the old pool had spare blocks.
void unpack_block(uint block, uint slot) {
    Node node = Node(slot, gl_LocalInvocationIndex);
    for (int side = 0; side <= THIN_WALLS && slot != NOWHERE; side++) {
        Node copy = Node(slot + uint(side) * block_count, node.place);
        nodes[node_index(copy)] = unpack(block, side * DIM, DIM);
    }
#if THIN_WALLS
    store_plane(node, unpack(block, 2 * DIM, 4));
#endif
}

void main() {
    OWN_GROUP(block, clearing ? block_count : held_count)
    if (loading) {
        unpack_block(block, clearing ? block : find_slot(site_of(held[block * BLOCK_WORDS])));
    } else {
        pack_block(block);
    }
}
