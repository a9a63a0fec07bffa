// Surface tension, as the gradient of an energy: the sum over particles of their volume times |G|,
// where G is the gradient of the cover, weighted by tensions. It keeps momentum and its moment.
#include "stepping/cover.glsl"

// A free surface has particles on one side only, hence the 2. Between two liquids, which both
// count, the tension is the difference of theirs.
float tension_weight(float own, float other) {
    return 2.0 * own - abs(own - other);
}

// What a pair adds to the force on the first, for unit volumes and cells of 1 m. SURFACE holds the
// derivative of the energy by G, and the tension.
vecd tension_force(vecd offset, vec4 own, vec4 other) {
    vec3 kernel = kernel_at(offset);
    vecd pull =
        tension_weight(other.w, own.w) * vecd(other) - tension_weight(own.w, other.w) * vecd(own);
    return kernel.y * pull + kernel.z * dot(offset, pull) * offset;
}
