// The wind forces on a free body. Each part of it takes up a wind as a particle would.
#include "rigid/collider.glsl"

// As in step/wind_limit.c.
uniform vec4 winds[WINDS]; // the velocity, and the drag
uniform uvec2 wind_regions[WINDS];
const uint EVERYWHERE = 0xffffffffu;

// A body counts as a box with its inertia, in 4 parts along each axis. `steps` go from one to the
// next.
float share_in_wind(int wind, vec3 x, mat3 steps) {
    if (wind_regions[wind].x == EVERYWHERE) {
        return 1.0;
    }
    vec4 surface = region_at(wind_regions[wind], vecd(x));
    return clamp(0.5 - surface.w / max(dot(abs(surface.xyz * steps), vec3(1.0)), 1e-20), 0.0, 1.0);
}

// What the winds give it in `seconds`, per unit of mass: an impulse, and its moment about the
// anchor.
mat2x3 blow_on(uint c, vec3 linear, vec3 angular, float seconds) {
    const int PARTS = 1 << 2 * DIM;
    const float STEP = 0.894427191; // 4 points this far apart have a variance of 1
    mat3 turn = POSE(c).turn, steps = STEP * turn * colliders[c].spread;
    vec3 lap = colliders[c].lap.xyz;
    mat2x3 sum = mat2x3(0.0);
    for (int part = 0; part < PARTS; part++) {
        vec3 place = vec3(ivec3(part, part >> 2, part >> 4) & 3) - 1.5;
        vec3 arm = turn * colliders[c].middle.xyz + steps * place;
        vec3 x = POSE(c).at.xyz + arm, gain = vec3(0.0);
        x -= lap * floor(x / max(lap, 1e-20));
        for (int wind = 0; wind < WINDS; wind++) {
            vec3 slip = winds[wind].xyz - (linear + cross(angular, arm) + gain);
            gain -= share_in_wind(wind, x, steps) * expm1(-winds[wind].w * seconds) * slip;
        }
        sum += mat2x3(gain, cross(arm, gain));
    }
    return sum / float(PARTS);
}
