// Where the colliders are in a substep, and how they move. Positions are in metres from the
// domain's near corner, and `c` is a collider's index.
#include "lib/dimension.glsl"
#include "lib/math.glsl"
#include "numerics/wide.glsl"
#include "rigid/shared.h"
#include "world/region.glsl"

const float LOAD_UNITS = 1048576.0; // of SUM_LOAD and SUM_BORNE, for a load of 1
const float ON_SURFACE = 1e-3;      // in cells: a point no deeper counts as outside

#ifndef COLLIDER_ACCESS
#define COLLIDER_ACCESS readonly
#endif
#ifndef POSE_ACCESS
#define POSE_ACCESS readonly
#endif
layout(std430) restrict COLLIDER_ACCESS buffer collider_table {
    Collider colliders[];
};
layout(std430) restrict POSE_ACCESS buffer collider_poses {
    Pose poses[]; // by substep, then by collider
};

uniform uint collider_count;
uniform uint pose_substep;

#define POSE(c) poses[pose_substep * collider_count + (c)]

bool has_flag(uint c, uint flag) {
    return (colliders[c].flags & flag) != 0u;
}

// Brings x into the domain along each axis whose period is not 0.
vecd wrap_around(vecd x, vecd period) {
    return x - period * floor(x / mix(period, vecd(1.0), equal(period, vecd(0.0))));
}

// The vector to x from the nearest periodic image of the collider's anchor.
vec3 arm_to(uint c, vecd x) {
    vec3 arm = widen(x) - POSE(c).position.xyz;
#if PERIODIC
    vec3 period = colliders[c].period.xyz;
    arm -= period * roundEven(arm / mix(period, vec3(1.0), equal(period, vec3(0.0))));
#endif
    return arm;
}

// Whether x is within `reach` of the collider's bounding sphere.
bool may_reach(uint c, vecd x, float reach) {
    return length(arm_to(c, x)) < colliders[c].center.w + reach;
}

// The load that `mass` kilograms at x put on a free body, in LOAD_UNITS.
float load_on(uint c, vecd x, float mass) {
    vec3 arm = arm_to(c, x);
    float compliance = largest(colliders[c].may_move.xyz) +
                       dot(arm, arm) * largest(row_sums(colliders[c].inverse_inertia));
    return LOAD_UNITS * mass * colliders[c].may_move.w * compliance;
}

// The outward normal, and in w the signed distance.
vec4 collider_at(uint c, vecd x) {
    mat3 turn = POSE(c).rotation;
    vec4 found = collider_region_at(colliders[c].region,
                                    vecd(arm_to(c, x) * turn - colliders[c].center.xyz));
    return vec4(turn * found.xyz, found.w);
}

vecd velocity_at(uint c, vecd x) {
    return vecd(POSE(c).linear.xyz + cross(POSE(c).angular.xyz, arm_to(c, x)));
}

// The second face of a concave corner is the nearest face once a step has taken x to `clearance`
// from the `first`. This lengthens the step so far.
vecd step_beside(vecd step, vec4 first, float clearance) {
    return step + (clearance - first.w - dot(step, vecd(first))) * vecd(first);
}

// That face as a plane seen from x, given the surface that is `found` at x + step. Without such a
// corner, its distance is huge.
vec4 second_face(uint c, vecd step, vec4 found, vec4 first, float clearance) {
    if (found.w > 0.99 * clearance) {
        return vec4(first.xyz, 1e30);
    }
    found.w -= dot(step, vecd(found));
    found = has_flag(c, IS_THIN) && found.w < 0.0 ? -found : found; // stepped through it
    return dot(found.xyz, first.xyz) < 0.8 ? found : vec4(first.xyz, 1e30);
}

vec4 face_beside(uint c, inout vecd step, vecd x, vec4 first, float clearance) {
    step = step_beside(step, first, clearance);
    return second_face(c, step, collider_at(c, x + step), first, clearance);
}
