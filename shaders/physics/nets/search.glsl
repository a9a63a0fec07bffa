// Finds the knots near a place. A knot outside the domain is binned at the domain's side.
#include "numerics/bins.glsl"
#include "physics/nets/net.glsl"

uniform float farthest; // the greatest fixed-point coordinate

ivecd coordinates_of(vecd x) {
    return ivecd(clamp(x / point_unit, 0.0, farthest));
}

uvec4 runs_near(vecd x, uint line) {
    Sweep sweep = sweep_of(bin_of(coordinates_of(x)) - 1, ivecd(3));
    return runs_of(sweep, ivec2(line % 3u, line / 3u));
}

// In the loop's body, NEAR_KNOT is the knot.
#define EACH_KNOT_NEAR(x)                                                                          \
    Sweep sweep = sweep_of(bin_of(coordinates_of(x)) - 1, ivecd(3));                               \
    EACH_NTH_IN_SWEEP(sweep, 0u, 1u)

// The same, with the rows of bins dealt out to a team.
#define EACH_KNOT_NEAR_MEMBER(member)                                                              \
    for (uint line = member.rank; line < (DIM == 3 ? 9u : 3u); line += TEAM)                       \
        for (Scan scan = scan_of(runs_near(vecd(MOTION(member.knot).high), line), 0u);             \
             scan.at < scan.end; advance_scan(scan, 1u))
#define NEAR_KNOT uint(POINT(scan.at).w - 1)

// Two knots keep this far apart, which is more than a hole in a cloth, unless they began nearer.
float clearance_of(uint i, uint k) {
    float clearance = 0.55 * (NET(i).spacing + NET(k).spacing);
    float made = distance(knots[i].rest.xyz, knots[k].rest.xyz);
    return min(clearance, knots[i].net == knots[k].net ? 0.6 * made : made);
}
