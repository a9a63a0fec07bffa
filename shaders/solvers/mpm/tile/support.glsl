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

// The nth of the first SUPPORT values. An index that varies would put them in memory, and NVIDIA
// loses a rotation of the components when they are within a struct.
float pick(vec4 values, int n) {
    float later = SUPPORT == 3 || n == 2 ? values.z : values.w;
    return n == 0 ? values.x : SUPPORT == 2 || n == 1 ? values.y : later;
}

SupportNode support_node(Support s, FarNodes far, ivec3 k) {
    uint at = index_along(line_in_grid(s.first, far, k.x, k.y, BLOCK_NODES), k.z);
    return SupportNode(Node(at / BLOCK_NODES, at % BLOCK_NODES),
                       pick(s.weight[0], k.x) * pick(s.weight[1], k.y) * pick(s.weight[2], k.z),
                       s.to_first + vecd(k));
}
