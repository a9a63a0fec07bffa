// A particle's fill is its relative density: the kernel's sum of the rest volumes around it, plus
// the share that solids hide. It is 1 in any liquid at rest, whatever the neighbours' densities.
#include "lib/smoothing.glsl"
#include "numerics/neighbours.glsl"
#include "solvers/common/work.glsl"

struct Hidden {
    float share;
    vec3 slopes; // the share's derivative by the gap to each plane
};

// Since prepare.comp, the particle has `moved`, and each plane by `plane_travel` times its speed.
Hidden hidden_by_solids(uint i, vecd moved, float plane_travel) {
    vec3 open = vec3(1.0), slopes = vec3(0.0);
    for (int k = 0; k < plane_count(i); k++) {
        vec4 plane = READ(PLANES + k, i);
        float gap = plane.w + dot(vecd(plane), moved - plane_travel * plane_velocity(i, k));
        if (gap < 0.5 * SMOOTHING_RADIUS && plane.w > -0.25) { // contact handles deeper particles
            vec2 share = mirrored_share(gap);
            open[k] = 1.0 - share.x;
            slopes[k] = share.y;
        }
    }
    return Hidden(1.0 - open.x * open.y * open.z, slopes * open.yzx * open.zxy);
}

// 1 within a liquid, and 0 at its surface.
float interior_share(float fill) {
    return smoothstep(0.95, 0.99, fill);
}

// The sum of each plane's normal times an amount.
vecd along_normals(uint i, vec3 amounts) {
    vecd sum = vecd(0.0);
    for (int k = 0; k < plane_count(i); k++) {
        sum += amounts[k] * vecd(READ(PLANES + k, i));
    }
    return sum;
}

// A particle that is placed too near others, or a solid, would burst away from them. So each has a
// slack: an excess of fill that causes no pressure. It grows by the fill of new neighbours that
// have `arrived`, and runs out while sound crosses some hundreds of cells.
float slack_after(uint i, float fill, float arrived, float crossings) {
    float slack = READ(PROPERTIES, i).z + arrived - 0.003 * crossings,
          excess = max(fill - 1.0, 0.0);
    return is_new_point(POINT(i)) ? excess : clamp(slack, 0.0, excess);
}
