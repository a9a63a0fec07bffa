// Samples the liquids and the solids at each node of solvers/common/tension.glsl.
layout(local_size_x = 64) in;

#include "solvers/common/solids.glsl"
#include "solvers/common/tension.glsl"

void main() {
    ivecd bin = unflatten(thread_index(), bin_span), node = node_in(bin);
    if (bin.x >= bin_span.x) {
        return;
    }
    vec2 sum = vec2(0.0);
    Sweep sweep = sweep_of(bin - 1, ivecd(3));
    EACH_NTH_IN_SWEEP(sweep, 0u, 1u) {
        ivec4 point = POINT(scan.at);
        float tension = READ(PROPERTIES, scan.at).y;
        if (tension != NO_LIQUID) {
            sum += volume_of(point) * node_weight(node, ivecd(point)).w * vec2(1.0, tension);
        }
    }
    Nearby near = solids_near(point_unit * vecd(node) - float(MARGIN));
    float open = 1.0;
    for (int k = 0; k < MAX_PLANES; k++) {
        vec4 plane = near.planes[k];
        open *= plane.w < plane_range
                    ? quadratic_below(plane.w / length(vecd(plane) * node_spacing()))
                    : 1.0;
    }
    for (int axis = 0; axis < DIM; axis++) {
        sum /= node_spacing()[axis];
    }
    NODE_IN(bin).sampled = vec4(sum, open, 0.0);
}
