// Gives each node of solvers/common/tension.glsl its potential, one work group per block of nodes.
layout(local_size_x = 64) in;

#if !HAS_GRID
#define COHESION 0.2
#endif
#include "solvers/common/capillary.glsl"
#include "solvers/common/tension.glsl"

uniform float top_tension;

ivecd first_bin;

vec2 sample_at(ivecd offset, bool is_free) {
    vec4 found = NODE_IN(first_bin + offset).sampled;
    return is_free ? free_sample(found.x, found.z) : vec2(found.y / top_tension, found.x);
}

void main() {
    first_bin = BLOCK * unflatten(group_index(), (bin_span + BLOCK - 1) / BLOCK);
    if (first_bin.x >= bin_span.x) {
        return;
    }
    vec3 potential = own_potential(top_tension);
    ivecd bin = first_bin + NTH(gl_LocalInvocationIndex, BLOCK);
    if (all(lessThan(bin, bin_span))) {
        NODE_IN(bin).potential = vec4(potential, 0.0);
    }
}
