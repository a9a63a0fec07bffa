// What the grid pass makes of the sums.
#include "solvers/mpm/sums.glsl"

// Velocity in m/s, and in w the share of the node's kernel that is full. A block's nodes are
// followed by one more value each for each of these:
// - FLIP: the velocity before any impulse.
// - MIXTURE: the liquids' mean density, mean interfacial tension and share; other material's share.
// - SURFACE_TENSION: the potentials of solvers/mpm/capillary.comp.
// - FRACTURE or MEAN_STRAIN: the mean damage; the mean tension of solids, over least_bulk.
// - Separate bodies: the velocity before they meet.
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
    const int VECTORS = 1 + FLIP + MIXTURE + SURFACE_TENSION + SOLID_MEANS + SEPARATE_BODIES;
    return node.slot * uint(VECTORS) * BLOCK_NODES + node.place;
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
