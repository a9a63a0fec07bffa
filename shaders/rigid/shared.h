// The GPU's table of colliders, moved walls and sinks. Positions are in metres from the domain's
// near corner, and a collider's own frame is about its anchor (rigid/collider.h).
#pragma once
#include "base/shared.h"

SHARED_UINT(MAX_COLLIDERS, 256);
SHARED_UINT(CONTACTS_PER_POINT, 3);
SHARED_UINT(NO_REGION, 0x7fffffff); // the region of a wind that blows everywhere

SHARED_UINT(IS_SINK, 1);
SHARED_UINT(IS_FREE, 2);
SHARED_UINT(IS_THIN, 4);
SHARED_UINT(HOLDS_ON, 8); // material cannot part from it
SHARED_UINT(KEEPS_PARTICLES, 16);
SHARED_UINT(IS_WALL, 32);

// What a solver sums for a collider in a substep. A load is a ratio of masses, material over body.
SHARED_INT(SUM_IMPULSE, 0);
SHARED_INT(SUM_ANGULAR_IMPULSE, 3); // the angular impulse about the anchor
SHARED_INT(SUM_LOAD, 6);            // of all material that is about to touch the body
SHARED_INT(SUM_BORNE, 7);           // the load that has pushed, divided by the contact's softening
SHARED_INT(COLLIDER_SUMS, 8);

SHARED_STRUCT(collider_row, Collider) {
    // Only a free body has this first group, which rigid/move_bodies.comp integrates. The first
    // five are pairs of floats: the high parts, and then the low ones.
    float4 position[2]; // w: the angle in 2D
    float4 rotation[2]; // a quaternion
    float4 velocity[2]; // w: the last load
    float4 spin[2];
    float4 wind_impulse[2]; // since the body was made
    float4 wind_moment;     // the winds' angular impulse about the pivot, in this batch of substeps
    float3x3 inertia;       // per unit of mass, in the body's frame
    float3x3 inverse_inertia;  // about the unlocked axes, in the world's frame
    float3x3 spread;           // a square root of the covariance of the body's points, in its frame
    float4 may_move, may_turn; // 1 for each unlocked axis; may_move.w is 1 / mass
    float4 force, torque;      // of everything but material, winds, gravity and contacts
    float4 pivot;

    float4 center; // the centroid, in the collider's frame; w: the bounding radius about the anchor
    float4 color;
    float4 period; // the length of each periodic axis along which the collider wraps, or 0
    uint2 region;
    uint flags;
    float friction;
    float arm;              // the bounding radius of the part within the domain
    float drift, travelled; // how far any point may go in this batch of substeps, and has gone
    float temperature;      // 0 if it insulates
};

// A collider during one substep.
SHARED_STRUCT(collider_pose, Pose) {
    float3x3 rotation;                // from the collider's frame to the world's
    float4 position, linear, angular; // the anchor and its velocities; angular.w is the last load
    uint2 sums[COLLIDER_SUMS];        // 64-bit
};

// Where a free body touches, or is about to touch, a wall or another collider.
SHARED_STRUCT(rigid_contact, RigidContact) {
    float4 point;   // w: the gap
    float4 normal;  // towards `body`; w: the coefficient of friction
    float4 impulse; // on `body`, so far in this substep: friction, and in w the normal impulse
    uint body, other;
};
