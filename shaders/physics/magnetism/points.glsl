// The points at which the field is probed.
#include "numerics/lattice.glsl"

layout(std430) restrict buffer probe_points {
    vec4 points[];
};

uniform uint thread_count;
