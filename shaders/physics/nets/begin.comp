// Begins a round of steps: lists the knots for the sort into bins. The first round of a coupling
// interval also moves pinned knots to their colliders, and clears the forces.
layout(local_size_x = 128) in;

#include "physics/nets/colliders.glsl"
#include "physics/nets/search.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 given[];
};

uniform bool is_first_round;

void begin_interval(uint i) {
    uint c = holder_of(i);
    if (c < collider_count) {
        vecd x = vecd(POSE(c).position.xyz +
                      POSE(c).rotation * (knots[i].pin.xyz + colliders[c].center.xyz));
        vec4 velocity = vec4(widen(velocity_at(c, x)), 0.0);
        motions[i] = Motion(vec4(widen(x), 0.0) + ahead * velocity, vec4(0.0), velocity);
    } else if (knots[i].pin.w > 0.0) {
        knots[i].pin = vec4(0.0); // its collider has been removed
    }
    knots[i].start = motions[i].high;
    knots[i].start_velocity = motions[i].velocity;
    knots[i].pin_force = knots[i].push = knots[i].displacement = vec4(0.0);
    knots[i].damper = mat3(0.0);
}

// The knots of a removed net get the id 0, and are left out.
void main() {
    OWN_ITEM(i, knot_count)
    bool is_present = NET(i).spacing > 0.0;
    if (is_first_round && is_present) {
        begin_interval(i);
    }
    given[i] = ivec4(widen(coordinates_of(vecd(motions[i].high))), is_present ? i + 1u : 0u);
}
