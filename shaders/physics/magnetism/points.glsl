// The points at which the field is probed, and multilinear interpolation on a unit lattice.
#include "lib/dimension.glsl"

layout(std430) restrict buffer probe_points {
    vec4 points[];
};

uniform uint thread_count;

#define corner_offset(k) ivecd(ivec3(k, k >> 1, k >> 2) & 1)

float corner_weight(vecd x, int k) {
    vec3 weights = 1.0 - widen(abs(fract(x) - vecd(corner_offset(k))));
    return weights.x * weights.y * weights.z;
}
