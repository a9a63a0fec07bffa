// The table of colliders, moving walls and sinks, as in rigid/collider_table.c. Places are in
// metres from the domain's near corner, and a collider's own frame is about its anchor
// (rigid/collider.h).
#include "lib/dimension.glsl"
#include "lib/math.glsl"
#include "numerics/wide.glsl"
#include "world/region.glsl"

const uint MAX_COLLIDERS = 256u;
const uint IS_SINK = 1u, IS_FREE = 2u, IS_THIN = 4u, HOLDS_ON = 8u, KEEPS_PARTICLES = 16u,
           IS_WALL = 32u;

// What the material gives it in a substep. A load is a mass of material over its own: LOAD is that
// of all that is about to touch it, and BORNE that of what has pushed, over how far it was
// softened.
const int SUM_IMPULSE = 0, SUM_TWIST = 3, SUM_LOAD = 6, SUM_BORNE = 7, COLLIDER_SUMS = 8;
const float LOAD_UNITS = 1048576.0;

struct Collider {
    // Of a free body, which rigid/move_bodies.comp moves.
    dvec4 position; // w: the angle in 2D
    dvec4 rotation;
    dvec4 velocity; // w: the last load
    dvec4 spin;
    dvec4 blown;      // the momentum that wind forces have ever given it
    vec4 blown_twist; // their moment about the pivot, in these substeps
    mat3 inertia;     // per unit of mass, in its own frame
    mat3 mobility;    // the inverse of that now, about the free axes
    mat3 spread;      // a square root of the covariance of its points, in its own frame
    vec4 may_move;    // 1 for each free axis; w: 1 / mass
    vec4 may_turn;
    vec4 force; // applied
    vec4 torque;
    vec4 pivot;

    vec4 middle; // its centroid, in its own frame; w: the radius that holds all of it
    vec4 color;
    vec4 lap; // the length of each periodic axis along which it wraps, or 0
    uvec2 region;
    uint flags;
    float friction;
    float arm;              // that radius within the domain
    float drift, travelled; // how far any point of it may go in these substeps, and has gone
    float temperature;      // 0 if it insulates
};

// A collider during one substep.
struct Pose {
    mat3 turn;
    vec4 at;
    vec4 linear;
    vec4 angular; // w: the load of the substep before
    uvec2 sums[COLLIDER_SUMS];
};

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

// From its nearest image.
vec3 arm_to(uint c, vecd x) {
    vec3 arm = widen(x) - POSE(c).at.xyz;
#if PERIODIC
    vec3 lap = colliders[c].lap.xyz;
    arm -= lap * roundEven(arm / mix(lap, vec3(1.0), equal(lap, vec3(0.0))));
#endif
    return arm;
}

// Of that many kilograms at x, in LOAD_UNITS.
float load_on(uint c, vecd x, float mass) {
    vec3 arm = arm_to(c, x);
    float give = largest(colliders[c].may_move.xyz) +
                 dot(arm, arm) * largest(row_sums(colliders[c].mobility));
    return LOAD_UNITS * mass * colliders[c].may_move.w * give;
}

// The outward normal, and in w the distance.
vec4 collider_at(uint c, vecd x) {
    mat3 turn = POSE(c).turn;
    vec4 found =
        region_at(colliders[c].region, vecd(arm_to(c, x) * turn - colliders[c].middle.xyz));
    return vec4(turn * found.xyz, found.w);
}

vecd velocity_at(uint c, vecd x) {
    return vecd(POSE(c).linear.xyz + cross(POSE(c).angular.xyz, arm_to(c, x)));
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
