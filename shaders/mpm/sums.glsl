// The grid's storage. Sums are integers, so they do not depend on the order of their terms.
#include "mpm/pool.glsl"

// A block holds one plane of 64 sums per channel: momentum, mass and, if VOLUME_CHANNEL, rest
// volume. FLIP keeps the impulse of stress and forces apart from the momentum. With WIDE_SUMS, as
// many planes again hold what rounding left over, in finer units.
const int MASS = DIM;
const int VOLUME = MASS + VOLUME_CHANNEL;
const int IMPULSE = VOLUME + 1;
const int CHANNELS = IMPULSE + FLIP * DIM;
const int PLANES = (1 + WIDE_SUMS) * CHANNELS;

layout(std430) restrict buffer grid_sums {
    int sums[];
};

// Velocity in m/s, and in w the share of the node's kernel that is full. With FLIP, a block's
// nodes are followed by their velocities before any impulse.
#ifndef NODE_ACCESS
#define NODE_ACCESS readonly
#endif
layout(std430) restrict NODE_ACCESS buffer grid_nodes {
    vec4 nodes[];
};

uint sum_index(uint slot, int plane, uint node) {
    return (slot * uint(PLANES) + uint(plane)) * BLOCK_NODES + node;
}

uniform float mass_scale;     // counts per unit of Size.mass
uniform float volume_scale;   // counts per full cell
uniform float velocity_scale; // momentum counts per mass count, at 1 m/s
uniform float fine_scale;     // fine counts per count

struct Node {
    uint slot;
    uint place; // within its block
};

uint node_index(Node node) {
    return node.slot * uint(1 + FLIP) * BLOCK_NODES + node.place;
}

float sum_at(Node node, int channel) {
    float sum = float(sums[sum_index(node.slot, channel, node.place)]);
#if WIDE_SUMS
    sum += float(sums[sum_index(node.slot, CHANNELS + channel, node.place)]) / fine_scale;
#endif
    return sum;
}

// Momentum, from channel 0, or the impulse, in counts.
vecd vector_at(Node node, int channel) {
    return vecd(vec3(sum_at(node, channel), sum_at(node, channel + 1),
                     DIM == 3 ? sum_at(node, channel + 2) : 0.0));
}

// Mass and volume, in counts.
vec2 amount_at(Node node) {
    return vec2(sum_at(node, MASS), sum_at(node, VOLUME));
}

void clear_sums(Node node) {
    for (int plane = 0; plane < PLANES; plane++) {
        sums[sum_index(node.slot, plane, node.place)] = 0;
    }
}
