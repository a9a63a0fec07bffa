// A particle's interpolation weights on the grid, from the B-spline of SUPPORT nodes per axis.
#include "lib/bspline.glsl"
#include "world/position.glsl"

const int SUPPORT_Z = DIM == 3 ? SUPPORT : 1;           // 2D runs the same loops, one node deep
const int SUPPORT_SHIFT = (SUPPORT - 2) * ONE_CELL / 2; // the first node is floor(x - this)

// The linear spline's second moment is zero on a grid plane, so a particle counts as at least this
// many cells from one. In the limit, that gives the one-sided gradient.
const float LEAST_FRACTION = 1.0 / 65536.0;

// The nodes that a particle reaches. The arrays have an entry per axis, and a component per node.
struct Support {
    ivecd first;         // the lowest node
    vec3 fraction;       // from 0 to 1 as the particle moves away from the first node
    vecd to_first;       // from the particle to the first node, in cells
    vec3 inverse_moment; // of D = sum w r r^T, which is diagonal, in cells
    vec4 weight[3];
    vec4 slope[3]; // weight * offset / moment: MLS-MPM's gradient, per cell
};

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
    s.weight = vec4[](bspline_weights(f.x, SUPPORT), bspline_weights(f.y, SUPPORT),
                      DIM == 3 ? bspline_weights(f.z, SUPPORT) : vec4(1.0));
    for (int axis = 0; axis < 3; axis++) {
        vec4 offsets = vec4(0.0, 1.0, 2.0, 3.0) - LEAD - f[axis];
        s.slope[axis] = SUPPORT == 2 ? vec4(-1.0, 1.0, 0.0, 0.0)
                                     : s.inverse_moment[axis] * s.weight[axis] * offsets;
    }
    return s;
}

// The nth of the first SUPPORT values. An index that varies would put them in memory, and NVIDIA
// makes branches of a `?:`, and loses a rotation of the components when they are within a struct.
float pick(vec4 values, int n) {
    float later = mix(values.w, values.z, SUPPORT == 3 || n == 2);
    return mix(mix(later, values.y, SUPPORT == 2 || n == 1), values.x, n == 0);
}
