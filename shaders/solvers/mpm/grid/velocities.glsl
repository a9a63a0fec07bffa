// The values at the grid's nodes, which the grid pass makes of the sums.
#include "solvers/mpm/grid/sums.glsl"

// A node has its velocity in m/s, and in w its fill: the share of its kernel that is full. A
// block's 64 nodes are followed by 64 more vectors for each of these that is on:
// - FLIP: the velocity before any impulse.
// - MIXTURE: the liquids' mean density, mean interfacial tension and fill; other material's fill.
// - SURFACE_TENSION: the potentials of capillary.comp.
// - SOLID_MEANS: the mean damage; the mean tension over least_bulk, and the weight of that mean.
// - SEPARATE_BODIES: the velocity before the bodies meet.
// - Each of a script's channels: its mean.
#ifndef NODE_ACCESS
#define NODE_ACCESS readonly
#endif
layout(std430) restrict NODE_ACCESS buffer grid_nodes {
    vec4 nodes[];
};

VIEW(samplerBuffer, grid_nodes, vec4)
#define fetch_node(i) FETCH(grid_nodes, vec4, nodes, i)

#define SOLID_MEANS (FRACTURE | MEAN_STRAIN)

uint node_index(Node node) {
    return node.slot * uint(NODE_VECTORS) * BLOCK_NODES + node.place;
}

uint mixture_index(Node node) {
    return node_index(node) + uint(1 + FLIP) * BLOCK_NODES;
}

uint potential_index(Node node) {
    return mixture_index(node) + BLOCK_NODES;
}

uint solid_index(Node node) {
    return mixture_index(node) + uint(MIXTURE + SURFACE_TENSION) * BLOCK_NODES;
}

uint unmet_index(Node node) {
    return solid_index(node) + uint(SOLID_MEANS) * BLOCK_NODES;
}
