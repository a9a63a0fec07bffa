// The second pass of a step: turns each node's sums into its temperature, and zeroes them.
layout(local_size_x = 256) in;

#include "physics/heat/grid.glsl"

layout(std430) restrict buffer heat_sums {
    uint sums[];
};
layout(std430) restrict writeonly buffer heat_nodes {
    HeatNode nodes[];
};

uint take(uint node, uint plane) {
    uint sum = sums[sum_index(node, plane)];
    sums[sum_index(node, plane)] = 0u;
    return sum;
}

double take_wide(uint node, uint plane) {
    return double(take(node, plane)) + 4294967296.0lf * double(take(node, plane + 1u));
}

void main() {
    OWN_ITEM(node, (bool(SIDES) ? LAYERS : 1u) * layer_size)
    double mean = take_wide(node, WEIGHTED) / max(take_wide(node, CONDUCTANCE), 1.0lf);
    int counts = int(mean + 0.5lf);
    nodes[node] = HeatNode(counts, float(mean - double(counts)),
                           float(take(node, FILL)) / FILL_COUNTS, take(node, BLAST));
}
