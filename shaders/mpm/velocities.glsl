// What the grid pass makes of the sums.
#include "mpm/sums.glsl"

// Velocity in m/s, and in w the share of the node's kernel that is full. With FLIP, a block's
// nodes are followed by their velocities before any impulse, and with MIXTURE by that.
#ifndef NODE_ACCESS
#define NODE_ACCESS readonly
#endif
layout(std430) restrict NODE_ACCESS buffer grid_nodes {
    vec4 nodes[];
};

uint node_index(Node node) {
    return node.slot * uint(1 + FLIP + MIXTURE) * BLOCK_NODES + node.place;
}

uint mixture_index(Node node) {
    return node_index(node) + uint(1 + FLIP) * BLOCK_NODES;
}
