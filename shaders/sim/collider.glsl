// The table of colliders, moving walls and sinks, as in sim/collider_table.c. Places are in metres
// from the domain's near corner, and a collider's own frame is about its anchor (sim/collider.h).
#include "lib/dimension.glsl"
#include "numerics/wide.glsl"
#include "sim/region.glsl"

const uint MAX_COLLIDERS = 256u;
const uint IS_SINK = 1u, IS_FREE = 2u, IS_THIN = 4u, HOLDS_ON = 8u, KEEPS_PARTICLES = 16u;

// What the material gives it in a substep. LOAD is the mass that is about to touch it, over its
// own.
const int SUM_IMPULSE = 0, SUM_TWIST = 3, SUM_LOAD = 6, COLLIDER_SUMS = 8;
const float LOAD_UNITS = 1048576.0;

struct Collider {
    dvec4 position; // w: the angle in 2D
    dvec4 rotation;
    dvec4 velocity; // w: the seconds until it stops
    dvec4 spin;     // w: the same
    dvec4 impulse;  // from the material, since the table was filled; w: the last load
    dvec4 twist;    // the same about the pivot

    mat3 inertia;  // per unit of mass, in its own frame
    vec4 may_move; // 1 for each free axis; w: 1 / mass, or 0
    vec4 may_turn; // w: friction
    vec4 force;    // applied
    vec4 torque;
    vec4 middle; // its centroid, in its own frame; w: the radius that holds all of it
    vec4 pivot;  // w: the same radius within the domain
    vec4 color;
    uvec2 region;
    uint flags;
    uint unused;

    // These follow from the above, in sim/move_colliders.comp.
    mat3 turn;
    mat3 mobility; // the inverse of its inertia now, about the free axes
    vec4 at;       // w: the most that any point of it has travelled since the table was filled
    vec4 linear;
    vec4 angular; // w: the last load

    uvec2 sums[COLLIDER_SUMS];
};

#ifndef COLLIDER_ACCESS
#define COLLIDER_ACCESS readonly
#endif
layout(std430) restrict COLLIDER_ACCESS buffer collider_table {
    Collider colliders[];
};

uniform uint collider_count;

bool has_flag(uint c, uint flag) {
    return (colliders[c].flags & flag) != 0u;
}

// The outward normal, and in w the distance.
vec4 collider_at(uint c, vecd x) {
    mat3 turn = colliders[c].turn;
    vec3 own = (widen(x) - colliders[c].at.xyz) * turn - colliders[c].middle.xyz;
    vec4 found = region_at(colliders[c].region, vecd(own));
    return vec4(turn * found.xyz, found.w);
}

vec3 arm_to(uint c, vecd x) {
    return widen(x) - colliders[c].at.xyz;
}

vecd velocity_at(uint c, vecd x) {
    return vecd(colliders[c].linear.xyz + cross(colliders[c].angular.xyz, arm_to(c, x)));
}

// A second face of a collider, as a plane seen from x: the one that is nearest once x has stepped
// away from `first`, to `clearance`. It is far off where there is no hollow corner within that.
vec4 face_beside(uint c, inout vecd step, vecd x, vec4 first, float clearance) {
    step += (clearance - first.w - dot(step, vecd(first))) * vecd(first);
    vec4 found = collider_at(c, x + step);
    if (found.w > 0.99 * clearance) {
        return vec4(first.xyz, 1e30);
    }
    found.w -= dot(step, vecd(found));
    found = has_flag(c, IS_THIN) && found.w < 0.0 ? -found : found; // the step went through it
    return dot(found.xyz, first.xyz) < 0.8 ? found : vec4(first.xyz, 1e30);
}
