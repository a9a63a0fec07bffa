// Pins, and what knots give the colliders.
#include "physics/nets/turn.glsl"
#include "rigid/collider.glsl"

// The place of the collider that holds it, or collider_count.
uint holder_of(uint i) {
    uint c = knots[i].pin.w > 0.0 ? 0u : collider_count;
    while (c < collider_count && float(loads[c].id) != knots[i].pin.w) {
        c++;
    }
    return c;
}

// Where a point is now, against a collider as it stood `since` seconds ago.
vecd seen_by(uint c, vecd x, float since) {
    return x - since * velocity_at(c, x - since * vecd(POSE(c).linear));
}

void give(uint c, vecd x, vecd impulse) {
    vec3 share = LOAD_SUM_UNITS / total_mass * widen(impulse), moment = cross(arm_to(c, x), share);
    for (int axis = 0; axis < 3; axis++) {
        ADD_WIDE(loads[c].sums[axis], wide_of(share[axis]))
        ADD_WIDE(loads[c].sums[3 + axis], wide_of(moment[axis]))
    }
}
