// The quadratic B-spline, and where a particle's support lies.
#include "sim/position.glsl"

const int SUPPORT = 3;                        // nodes along an axis
const int SUPPORT_Z = DIM == 3 ? SUPPORT : 1; // 2D runs the same loops, one node deep
const float INVERSE_MOMENT = 4.0;             // of D = sum w r r^T, in cells
const int SUPPORT_SHIFT = ONE_CELL / 2;       // the first node is floor(x - this)

// A tile is 2 blocks a side. A particle's home is the tile that it sits in the middle of, and it
// may drift by TILE_SLACK either way before its support leaves that tile.
const int TILE = 2 * BLOCK;
const int TILE_SLACK = (TILE - BLOCK - SUPPORT + 1) * ONE_CELL / 2;

// For each axis, a component per node.
struct Support {
    ivecd first;   // the lowest node
    vecd to_first; // from the particle to it, in cells
    vec4 weight[3];
    vec4 slope[3]; // weight * offset / moment: MLS-MPM's gradient, per cell
};

// `f` is from 0 to 1 as the first node goes from 0.5 to 1.5 cells below the particle.
vec4 spline_weights(float f) {
    float low = 0.5 * (1.0 - f) * (1.0 - f), high = 0.5 * f * f;
    return vec4(low, 1.0 - low - high, high, 0.0);
}

Support support_at(ivecd offset) {
    Support s;
    ivecd shifted = offset - SUPPORT_SHIFT;
    vec3 f = widen(vecd(shifted & (ONE_CELL - 1))) / float(ONE_CELL);
    s.first = shifted >> FRACTION_BITS;
    s.to_first = -0.5 - vecd(f);
    s.weight = vec4[](spline_weights(f.x), spline_weights(f.y),
                      DIM == 3 ? spline_weights(f.z) : vec4(1.0));
    for (int axis = 0; axis < 3; axis++) {
        s.slope[axis] = INVERSE_MOMENT * s.weight[axis] * (vec4(-0.5, 0.5, 1.5, 2.5) - f[axis]);
    }
    return s;
}

// The share of a node's kernel that lies below `x` cells from it.
float share_below(float x) {
    vec3 t = max(min(x, 1.5) + vec3(1.5, 0.5, -0.5), 0.0);
    return dot(t * t * t, vec3(1.0, -3.0, 3.0)) / 6.0;
}
