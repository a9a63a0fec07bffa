// The impulses of the liquid on solids. Define POSE_ACCESS before any include.
#include "solvers/common/solids.glsl"
#include "world/tally.glsl"

// Gives a solid the opposite of the `momentum` that the liquid has gained from it at `cells`.
void apply_reaction(uint owner, vecd cells, vecd momentum) {
    if (!is_collider(owner)) {
        tally_momentum(FROM_WALLS, mass_scale * momentum);
        return;
    }
    vec3 impulse = -tally_scale * mass_scale * widen(momentum);
    vec3 twist = cross(arm_to(owner, dx * cells) / dx, impulse);
    for (int k = 0; k < 3; k++) {
        ADD_WIDE(POSE(owner).sums[SUM_IMPULSE + k], wide_of(impulse[k]))
        ADD_WIDE(POSE(owner).sums[SUM_ANGULAR_IMPULSE + k], wide_of(twist[k]))
    }
}
