// How knots are pinned to colliders, and push them.
#include "physics/nets/net.glsl"
#include "rigid/collider.glsl"

uniform float ahead; // the seconds by which the knots led the colliders' poses at the start
uniform float total_mass;

// The index of the collider that a knot is pinned to, or collider_count.
uint holder_of(uint i) {
    uint c = knots[i].pin.w > 0.0 ? 0u : collider_count;
    while (c < collider_count && float(loads[c].id) != knots[i].pin.w) {
        c++;
    }
    return c;
}

// Moves a point back with a collider, by the seconds `since` the collider's pose.
vecd seen_by(uint c, vecd x, float since) {
    return x - since * velocity_at(c, x - since * vecd(POSE(c).linear));
}

void push_collider(uint c, vecd x, vecd impulse) {
    vec3 share = NET_LOAD_UNITS / total_mass * widen(impulse), moment = cross(arm_to(c, x), share);
    for (int axis = 0; axis < 3; axis++) {
        ADD_WIDE(loads[c].sums[axis], wide_of(share[axis]))
        ADD_WIDE(loads[c].sums[3 + axis], wide_of(moment[axis]))
    }
}
