// How full the space around a particle is: the sum of rest volumes over the kernel, which is 1 in
// any liquid at rest, whatever the densities of its neighbours. Solids make up what they hide.
#include "lib/smoothing.glsl"
#include "numerics/neighbours.glsl"
#include "solvers/common/work.glsl"

struct Hidden {
    float share;
    vec3 slopes; // by the gap to each face
};

// `moved` is by how much the particle is ahead of where the faces were found, in cells.
Hidden hidden_by_solids(uint i, vecd moved, float carried_share) {
    vec3 open = vec3(1.0), slopes = vec3(0.0);
    for (int k = 0; k < face_count(i); k++) {
        vec4 plane = GIVEN(PLANES + k, i);
        float gap = plane.w + dot(vecd(plane), moved - carried_share * vecd(GIVEN(CARRIED + k, i)));
        if (gap < 0.5 * SMOOTHING_RADIUS && plane.w > -0.25) { // a clamp holds those further in
            vec2 share = mirrored_share(gap);
            open[k] = 1.0 - share.x;
            slopes[k] = share.y;
        }
    }
    return Hidden(1.0 - open.x * open.y * open.z, slopes * open.yzx * open.zxy);
}

// 1 within a liquid, and 0 at its surface.
float inwardness(float cover) {
    return smoothstep(0.95, 0.99, cover);
}

// The sum of each face's normal times an amount.
vecd along_faces(uint i, vec3 amounts) {
    vecd sum = vecd(0.0);
    for (int k = 0; k < face_count(i); k++) {
        sum += amounts[k] * vecd(GIVEN(PLANES + k, i));
    }
    return sum;
}

// A particle that is placed too near others, or a solid, would be shot away, and so would they. So
// each gets slack for the excess that has `arrived`, which runs out while sound crosses some
// hundreds of cells.
float slack_after(uint i, float cover, float arrived, float crossings) {
    float slack = GIVEN(TRAITS, i).z + arrived - 0.003 * crossings, excess = max(cover - 1.0, 0.0);
    return is_newcomer(POINT(i)) ? excess : clamp(slack, 0.0, excess);
}
