// Visits the nodes of a support one by one, on the particle's side of any thin wall. The passes
// that every substep takes have quicker loops of their own: interpolate.glsl and deposit.glsl.
#include "solvers/mpm/tile/tile.glsl"

// The lines along z in a support, as a uniform so that the loop over them stays rolled.
uniform int support_lines = SUPPORT * SUPPORT;

#define EACH_OF_SUPPORT(k)                                                                         \
    for (int line = 0; line < support_lines; line++)                                               \
        for (ivec3 k = ivec3(line / SUPPORT, line % SUPPORT, 0); k.z < SUPPORT_Z; k.z++)

struct SupportNode {
    Node node;
    float weight;
    vecd offset; // from the particle, in cells
};

SupportNode support_node(Support s, FarNodes far, ivec3 k) {
    uint at = index_along(line_in_grid(s.first, far, k.x, k.y, BLOCK_NODES), k.z);
    return SupportNode(Node(at / BLOCK_NODES, at % BLOCK_NODES),
                       pick(s.weight[0], k.x) * pick(s.weight[1], k.y) * pick(s.weight[2], k.z),
                       s.to_first + vecd(k));
}
