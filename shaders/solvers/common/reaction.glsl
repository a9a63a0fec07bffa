// What the material gives a solid. The includer defines POSE_ACCESS, first of all.
#include "solvers/common/solids.glsl"
#include "world/tally.glsl"

uniform float mass_scale;

// The material has gained `momentum` from the owner, at `cells`.
void react(uint owner, vecd cells, vecd momentum) {
    if (!is_collider(owner)) {
        tally_momentum(FROM_WALLS, mass_scale * momentum);
        return;
    }
    vec3 impulse = -tally_scale * mass_scale * widen(momentum);
    vec3 twist = cross(arm_to(owner, dx * cells) / dx, impulse);
    for (int k = 0; k < 3; k++) {
        ADD_WIDE(POSE(owner).sums[SUM_IMPULSE + k], wide_of(impulse[k]))
        ADD_WIDE(POSE(owner).sums[SUM_TWIST + k], wide_of(twist[k]))
    }
}
