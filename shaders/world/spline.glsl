// The B-spline of SUPPORT nodes along an axis: linear, quadratic or cubic.
#include "world/position.glsl"

const int SUPPORT_Z = DIM == 3 ? SUPPORT : 1;           // 2D runs the same loops, one node deep
const int SUPPORT_SHIFT = (SUPPORT - 2) * ONE_CELL / 2; // the first node is floor(x - this)

// The linear kernel's moment is zero on a grid plane, so a particle counts as being this far from
// it. The limit is the one-sided gradient.
const float LEAST_FRACTION = 1.0 / 65536.0;

// For each axis, a component per node.
struct Support {
    ivecd first;         // the lowest node
    vec3 fraction;       // of a cell, by which the particle has moved on from it
    vecd to_first;       // from the particle to it, in cells
    vec3 inverse_moment; // of D = sum w r r^T, which is diagonal, in cells
    vec4 weight[3];
    vec4 slope[3]; // weight * offset / moment: MLS-MPM's gradient, per cell
};

// `f` is from 0 to 1 as the particle moves away from the first node.
vec4 quadratic_weights(float f) {
    float low = 0.5 * (1.0 - f) * (1.0 - f), high = 0.5 * f * f;
    return vec4(low, 1.0 - low - high, high, 0.0);
}

vec4 spline_weights(float f) {
    float g = 1.0 - f;
#if SUPPORT == 2
    return vec4(g, f, 0.0, 0.0);
#elif SUPPORT == 3
    return quadratic_weights(f);
#else
    return vec4(g * g * g, 4.0 - 3.0 * f * f * (1.0 + g), 4.0 - 3.0 * g * g * (1.0 + f),
                f * f * f) /
           6.0;
#endif
}

// Their derivatives by `f`.
vec4 spline_slopes(float f) {
    float g = 1.0 - f;
#if SUPPORT == 2
    return vec4(-1.0, 1.0, 0.0, 0.0);
#elif SUPPORT == 3
    return vec4(-g, g - f, f, 0.0);
#else
    return 0.5 * vec4(-g * g, f * (3.0 * f - 4.0), g * (4.0 - 3.0 * g), f * f);
#endif
}

Support support_at(ivecd offset) {
    const float LEAD = 0.5 * float(SUPPORT - 2);
    Support s;
    ivecd shifted = offset - SUPPORT_SHIFT;
    vec3 f = widen(vecd(shifted & (ONE_CELL - 1))) / float(ONE_CELL);
#if SUPPORT == 2
    f = clamp(f, LEAST_FRACTION, 1.0 - LEAST_FRACTION);
    s.inverse_moment = 1.0 / (f * (1.0 - f));
#else
    s.inverse_moment = vec3(12.0 / float(SUPPORT));
#endif
    s.first = shifted >> FRACTION_BITS;
    s.fraction = f;
    s.to_first = -LEAD - vecd(f);
    s.weight = vec4[](spline_weights(f.x), spline_weights(f.y),
                      DIM == 3 ? spline_weights(f.z) : vec4(1.0));
    for (int axis = 0; axis < 3; axis++) {
        vec4 offsets = vec4(0.0, 1.0, 2.0, 3.0) - LEAD - f[axis];
        s.slope[axis] = SUPPORT == 2 ? vec4(-1.0, 1.0, 0.0, 0.0)
                                     : s.inverse_moment[axis] * s.weight[axis] * offsets;
    }
    return s;
}

// The share of the quadratic spline that lies below x.
float quadratic_below(float x) {
    vec3 t = max(min(x, 1.5) + vec3(1.5, 0.5, -0.5), 0.0);
    return dot(t * t * t, vec3(1.0, -3.0, 3.0)) / 6.0;
}

// The share of a node's kernel that lies below `x` cells from it.
float share_below(float x) {
    const float REACH = 0.5 * float(SUPPORT);
    vec4 t = max(min(x, REACH) + REACH - vec4(0.0, 1.0, 2.0, 3.0), 0.0);
#if SUPPORT == 2
    return dot(t * t, vec4(1.0, -2.0, 0.0, 0.0)) / 2.0;
#elif SUPPORT == 3
    return dot(t * t * t, vec4(1.0, -3.0, 3.0, 0.0)) / 6.0;
#else
    return dot(t * t * t * t, vec4(1.0, -4.0, 6.0, -4.0)) / 24.0;
#endif
}
