// Where the means of a script's channels are: each has one of a node's last vectors.
#include "scene/update_values.glsl"
#include "solvers/mpm/grid/velocities.glsl"

uint channel_index(Node node, int number) {
    return node_index(node) + uint(NODE_VECTORS - CHANNEL_COUNT + number) * BLOCK_NODES;
}

vec4 padded(float value) {
    return vec4(value, 0.0, 0.0, 0.0);
}

vec4 padded(vecd value) {
    return vec4(widen(value), 0.0);
}
