// Converts each knot's sums from springs.comp to its push and its damper, and zeroes them.
layout(local_size_x = 128) in;

#include "physics/nets/net.glsl"

layout(std430) restrict buffer spring_sums {
    uvec2 sums[];
};

vec3 take_column(uint knot, int column, float scale) {
    vec3 taken = vec3(0.0);
    for (int axis = 0; axis < DIM && column <= DIM; axis++) {
        uint at = (knot * uint(DIM + 1) + uint(column)) * uint(DIM) + uint(axis);
        taken[axis] = scale * float(double_of(sums[at]));
        sums[at] = uvec2(0u);
    }
    return taken;
}

void main() {
    OWN_KNOT(i)
    float scale = knots[i].rest.w / (SUM_UNITS * contact_time);
    knots[i].push = vec4(take_column(i, 0, scale), 0.0);
    knots[i].damper =
        mat3(take_column(i, 1, scale), take_column(i, 2, scale), take_column(i, 3, scale));
}
