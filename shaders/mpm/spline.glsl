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

struct Support {
    ivecd first;          // the lowest node
    vecd to_first;        // from the particle to it, in cells
    vec3 weight[SUPPORT]; // along each axis
    vec3 slope[SUPPORT];  // weight * offset / moment: MLS-MPM's gradient, per cell
};

Support support_at(ivecd offset) {
    Support s;
    ivecd shifted = offset - SUPPORT_SHIFT;
    s.first = shifted >> FRACTION_BITS;
    precise vecd f = vecd(shifted & (ONE_CELL - 1)) / float(ONE_CELL);
    precise vecd low = 0.5 * (1.0 - f) * (1.0 - f);
    precise vecd high = 0.5 * f * f;
    precise vecd middle = 1.0 - low - high;
    s.to_first = -0.5 - f;
    s.weight = vec3[](widen(low), widen(middle), widen(high));
    for (int k = 0; k < SUPPORT; k++) {
        s.slope[k] = INVERSE_MOMENT * s.weight[k] * (widen(s.to_first) + float(k));
    }
#if DIM == 2
    s.weight[0].z = 1.0;
#endif
    return s;
}

// The share of a node's kernel that lies below `x` cells from it.
float share_below(float x) {
    vec3 t = max(min(x, 1.5) + vec3(1.5, 0.5, -0.5), 0.0);
    return dot(t * t * t, vec3(1.0, -3.0, 3.0)) / 6.0;
}
