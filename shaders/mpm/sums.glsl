// The grid's storage. Sums are integers, so they do not depend on the order of their terms.
#include "mpm/pool.glsl"

// A block holds one plane of 64 sums per channel: momentum, mass and, if VOLUME_CHANNEL, rest
// volume. With WIDE_SUMS, as many planes again hold what rounding left over, in finer units.
const int MASS = DIM;
const int VOLUME = MASS + VOLUME_CHANNEL;
const int CHANNELS = VOLUME + 1;
const int PLANES = (1 + WIDE_SUMS) * CHANNELS;

layout(std430) restrict buffer grid_sums {
    int sums[];
};

// Velocity in m/s, and in w the share of the node's kernel that is full.
layout(std430) restrict buffer grid_nodes {
    vec4 nodes[];
};

uint sum_index(uint slot, int plane, uint node) {
    return (slot * uint(PLANES) + uint(plane)) * BLOCK_NODES + node;
}

uniform float mass_scale;     // counts per unit of Size.mass
uniform float volume_scale;   // counts per full cell
uniform float velocity_scale; // momentum counts per mass count, at 1 m/s
uniform float fine_scale;     // fine counts per count
