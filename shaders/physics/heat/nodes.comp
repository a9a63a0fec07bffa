// The second pass of a step: turns each node's sums into its temperature, and zeroes them.
layout(local_size_x = 256) in;

#include "numerics/wide.glsl"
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

uvec2 take_wide(uint node, uint plane) {
    return uvec2(take(node, plane), take(node, plane + 1u));
}

// The quotient less `counts`. The integers are exact, so a uniform temperature leaves nothing.
float quotient_beyond(uvec2 dividend, uvec2 divisor, int counts) {
    uvec2 product;
    umulExtended(divisor.x, uint(counts), product.y, product.x);
    product.y += divisor.y * uint(counts);
    return float_of(wide_sum(dividend, wide_negated(product))) / max(float_of(divisor), 1.0);
}

void main() {
    OWN_ITEM(node, (bool(SIDES) ? LAYERS : 1u) * layer_size)
    uvec2 weighted = take_wide(node, WEIGHTED), conductance = take_wide(node, CONDUCTANCE);
    int counts = int(quotient_beyond(weighted, conductance, 0));
    counts += int(floor(quotient_beyond(weighted, conductance, counts) + 0.5));
    nodes[node] = HeatNode(counts, quotient_beyond(weighted, conductance, counts),
                           float(take(node, FILL)) / FILL_COUNTS, take(node, BLAST));
}
