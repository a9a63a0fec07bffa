// Finds the knots near a place. One outside the domain is filed at its side.
#include "numerics/bins.glsl"

uniform float farthest; // in steps of a coordinate

ivecd coordinates_of(vecd x) {
    return ivecd(clamp(x / point_unit, 0.0, farthest));
}

// Each is NEAR_KNOT in turn.
#define EACH_KNOT_NEAR(x)                                                                          \
    Sweep sweep = sweep_of(bin_of(coordinates_of(x)) - 1, ivecd(3));                               \
    EACH_NTH_IN_SWEEP(sweep, 0u, 1u)
#define NEAR_KNOT uint(POINT(scan.at).w - 1)
