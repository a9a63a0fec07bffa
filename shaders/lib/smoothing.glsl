// The kernel of sums over neighbours: Wendland's C2 or, with POLY6, that of Mueller et al. (2003).
// Lengths are in cells, and it is scaled so that a lattice of particles half a cell apart gives 1.
#include "lib/dimension.glsl"

#ifndef POLY6
#define POLY6 0
#endif
#ifndef SMOOTHING_RADIUS
#define SMOOTHING_RADIUS 1.2
#endif

const float LATTICE_SHARE = 1.0 / float(1 << DIM);

// W, and W'(r) / r, which times the offset is the gradient, both times `scale`. `squared` is r^2.
// Constant factors are kept together, since compilers do not gather them.
vec2 kernel_of(float squared, float scale) {
    const float R = SMOOTHING_RADIUS, R2 = R * R;
#if POLY6
    float t = max(1.0 - squared / R2, 0.0);
    return t * t * vec2(scale * t, -6.0 / R2 * scale);
#else
    float r = squared * inversesqrt(max(squared, 1e-8)), t = max(1.0 - r * (1.0 / R), 0.0);
    return t * t * t * vec2(t * (scale + 4.0 / R * scale * r), -20.0 / R2 * scale);
#endif
}

// The kernel's sum over a layer of the lattice that is `z` away.
vec2 over_layer(float z) {
    const float ALONG[5] = float[](0.0, 0.25, 1.0, 0.5, 1.25);
    const float TIMES[5] = DIM == 3 ? float[](1, 4, 4, 4, 8) : float[](1, 2, 2, 0, 0);
    vec2 sum = vec2(0.0);
    for (int k = 0; k < 2 * DIM - 1; k++) {
        sum += TIMES[k] * kernel_of(z * z + ALONG[k], 1.0);
    }
    return LATTICE_SHARE * sum;
}

// The compiler folds this to a constant.
float kernel_scale() {
    return 1.0 / (over_layer(0.0).x + 2.0 * (over_layer(0.5).x + over_layer(1.0).x));
}

vec2 kernel_at(vecd offset) {
    return kernel_of(dot(offset, offset), kernel_scale());
}

// The factor, near 1, that makes a sum of gradients exact on the lattice.
float gradient_scale() {
    return -1.0 / (kernel_scale() * (0.5 * over_layer(0.5).y + 2.0 * over_layer(1.0).y));
}

// The share of the kernel that a solid hides, and its derivative by the gap. It is the sum over the
// particle's own layer and the next, mirrored in the surface.
vec2 mirrored_share(float gap) {
    vec2 z = 2.0 * max(gap, 0.0) + vec2(0.0, 0.5), near = over_layer(z.x), far = over_layer(z.y);
    return kernel_scale() * vec2(near.x + far.x, 2.0 * (z.x * near.y + z.y * far.y));
}

// The viscous force on a particle per unit of viscosity and of its speed away from a solid. It
// comes from two mirrored layers, whose speeds are in proportion to their gaps.
float mirrored_drag(float gap) {
    float z = 2.0 * max(gap, 0.0);
    return -2.0 * gradient_scale() * kernel_scale() *
           (2.0 * over_layer(z).y + (2.0 * z + 1.0) / max(z, 0.3) * over_layer(z + 0.5).y);
}

// viscous_drag over W'(r) / r, times `scale`. It takes the harmonic mean of the two viscosities.
float drag_per_slope(float viscosity, float other, float scale) {
    return -4.0 * gradient_scale() * scale * viscosity * (other / max(viscosity + other, 1e-30));
}

// The force between a pair per difference of velocity (Morris et al. 1997), for unit volumes.
float viscous_drag(vecd offset, float viscosity, float other) {
    return drag_per_slope(viscosity, other, 1.0) * kernel_at(offset).y;
}
