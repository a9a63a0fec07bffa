// Surface tension is found on a grid that has a node in the middle of each bin. The particles alone
// would not do: a surface area that is summed over them shrinks when they fly apart.
#include "lib/bspline.glsl"
#include "solvers/common/work.glsl"

layout(std430) restrict buffer tension_nodes {
    TensionNode tension_values[];
};
#define NODE_IN(bin) tension_values[flatten(in_table(bin), bin_span)]

vecd node_spacing() {
    return point_unit * vecd(bin_width);
}

ivecd node_in(ivecd bin) {
    return bin_origin + bin * bin_width + bin_width / 2;
}

// The quadratic B-spline's gradient per cell, and in w its value.
vec4 node_weight(ivecd node, ivecd point) {
    vec3 offset = widen(offset_between(node, point) / node_spacing());
    vec3 w = mix(bspline_at(offset, 3), vec3(1.0), bvec3(false, false, DIM == 2));
    vecd slope = vecd(quadratic_slope_at(offset) * w.yzx * w.zxy) / node_spacing();
    return vec4(widen(slope), w.x * w.y * w.z);
}
