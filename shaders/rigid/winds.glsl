// The wind forces on a free body. Each part of it takes up a wind as a particle would.
#include "rigid/collider.glsl"

uniform vec4 winds[WINDS]; // the velocity, and in w the drag
uniform uvec2 wind_regions[WINDS];

// The share of a part at x that is in a wind's region. The part's edges are `steps`.
float share_in_wind(int wind, vecd x, mat3 steps) {
    if (wind_regions[wind].x == NO_REGION) {
        return 1.0;
    }
    vec4 surface = region_at(wind_regions[wind], x);
    return clamp(0.5 - surface.w / max(dot(abs(surface.xyz * steps), vec3(1.0)), 1e-20), 0.0, 1.0);
}

// The winds' impulse over `seconds` and its moment about the anchor, per unit of mass. The body
// counts as a box with the same inertia, cut into 4 parts along each axis.
mat2x3 wind_impulses(uint c, vec3 linear, vec3 angular, float seconds) {
    const int PARTS = 1 << 2 * DIM;
    const float STEP = 0.894427191; // 4 points this far apart have a variance of 1
    mat3 turn = POSE(c).rotation, steps = STEP * turn * colliders[c].spread;
    mat2x3 sum = mat2x3(0.0);
    for (int part = 0; part < PARTS; part++) {
        vec3 place = vec3(ivec3(part, part >> 2, part >> 4) & 3) - 1.5;
        vec3 arm = turn * colliders[c].center.xyz + steps * place;
        vecd x = wrap_around(vecd(POSE(c).position.xyz + arm), vecd(colliders[c].period));
        vec3 gain = vec3(0.0);
        for (int wind = 0; wind < WINDS; wind++) {
            vec3 slip = winds[wind].xyz - (linear + cross(angular, arm) + gain);
            gain -= share_in_wind(wind, x, steps) * expm1(-winds[wind].w * seconds) * slip;
        }
        sum += mat2x3(gain, cross(arm, gain));
    }
    return sum / float(PARTS);
}
