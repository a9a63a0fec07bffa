// Takes what the particles have told each knot, and zeroes the sums.
layout(local_size_x = 128) in;

#include "xpbd/turn.glsl"

layout(std430) restrict buffer knot_sums {
    uvec2 sums[];
};

uniform float contact_time;

void main() {
    OWN_KNOT(i)
    float scale = knots[i].rest.w / (SUM_UNITS * contact_time);
    mat4 taken = mat4(0.0);
    for (int n = 0; n < DIM * (DIM + 1); n++) {
        uint at = i * uint(DIM * (DIM + 1)) + uint(n);
        taken[n / DIM][n % DIM] = scale * float(double_of(sums[at]));
        sums[at] = uvec2(0u);
    }
    knots[i].push = taken[0];
    knots[i].brake = mat3(taken[1].xyz, taken[2].xyz, taken[3].xyz);
}
