// Each knot's sums over its springs to particles: the push, and then the damper by columns.
#include "physics/nets/net.glsl"

layout(std430) restrict buffer spring_sums {
    uvec2 sums[];
};

#define SPRING_SUM(knot, n) sums[(knot)*uint(DIM * (DIM + 1)) + uint(n)]

vec3 take_column(uint knot, int column) {
    vec3 taken = vec3(0.0);
    for (int axis = 0; axis < DIM && column <= DIM; axis++) {
        taken[axis] = float_of(SPRING_SUM(knot, DIM * column + axis));
        SPRING_SUM(knot, DIM * column + axis) = uvec2(0u);
    }
    return knots[knot].rest.w / (SUM_UNITS * contact_time) * taken;
}

// Gives a knot its sums, and zeroes them.
void take_springs(uint knot) {
    knots[knot].push.xyz += take_column(knot, 0);
    knots[knot].damper = mat3(take_column(knot, 1), take_column(knot, 2), take_column(knot, 3));
}
