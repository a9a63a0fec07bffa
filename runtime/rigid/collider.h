/* The rigid things that material meets: colliders, sinks, and walls that have moved. The host holds
 * their state between batches of substeps, and rigid/collider_table.h copies it to the GPU.
 *
 * Scripts see a collider's motion at its pivot. It is integrated at its anchor, where the
 * equations are simple: the centroid of a body that is free to move, or else the pivot. */
#pragma once

#include "base/quaternion.h"
#include "meshes/trimesh.h"
#include "rigid/shared.h"
#include "world/measure.h"
#include "world/region.h"
#include "world/world.h"

enum { LOCKS_TO_MOVE = 7, FIRST_TURNING_LOCK = 3, MAX_WINDS = 32 };

typedef enum role { ROLE_COLLIDER, ROLE_SINK, ROLE_WALL } role;

/* What only the script changes. In 2D, a torque or a spin is along z. */
typedef struct properties {
    double friction;
    double density; /* NaN unless it is a free body */
    bool sticky, keep_particles;
    bool holds_on; /* material may slide along it but not part from it, as on a roller */
    vector applied_force, applied_torque;
    vector pivot;   /* from the centroid, in the collider's frame */
    unsigned locks; /* a bit for each of x, y, z, rx, ry, rz */
    vector color;
    double opacity;
    double temperature; /* not above 0 if it insulates */
} properties;

/* The anchor's motion, which substeps change. */
typedef struct kinematics {
    vector position; /* from the domain's near corner */
    vector velocity, spin;
    quaternion rotation;
    double angle;                     /* in 2D, including whole revolutions */
    double moving_left, turning_left; /* the seconds until the velocity and the spin stop */
    double load;                      /* the last substep's SUM_LOAD, as a ratio of masses */
} kinematics;

/* Everything that is saved. Torques and angular impulses are about the pivot. */
typedef struct collider_state {
    properties properties;
    kinematics kinematics;
    vector impulse, angular_impulse;        /* from material, nets, air and winds */
    double impulse_seconds;                 /* the time that those two are summed over */
    vector momentum_given;                  /* to the material, in all */
    vector magnetic_force, magnetic_torque; /* of the magnetic field on its magnets */
    vector nets_force, nets_torque;
    vector drag, drag_torque;    /* expected of the air over the present coupling interval */
    vector from_air, from_winds; /* the momentum received, in all */
    bool is_in_flow;             /* the air has been made to flow around it */
    bool has_moved; /* as of the last substep; it is noted only if that makes it thin */
    double sent_at; /* the time at which a wall was last given a new position */
} collider_state;

/* A wind force, as free bodies feel it. */
typedef struct wind {
    vector velocity;
    double drag;
    const region *region; /* NULL if it blows everywhere */
} wind;

/* The state of the colliders' system. */
typedef struct collider_table {
    system_state base;
    buffer rows, poses, points, contacts;

    size_t point_count;  /* the samples of the colliders' surfaces, if there are free bodies */
    bool has_bodies;     /* some collider is free */
    bool has_points;     /* `points` and `has_bodies` are up to date */
    bool restarts_means; /* the next substeps begin a new mean of each collider's force */
    double impulse_unit; /* of the solver's sums, in kg m/s */
    kernel *move_bodies, *find_contacts;
    wind winds[MAX_WINDS];
    size_t wind_count;
} collider_table;

typedef struct collider {
    world *world;
    role role;
    uint32_t id;    /* from 1 within its role; a wall's is its face */
    region *region; /* about the centroid; NULL once removed, when only the ledger needs it */
    solid solid;
    double radius; /* of the bounding sphere about the centroid */
    thinness thinness;
    mpmrt_array surface; /* sample points for rigid contacts, made on first use */
    trimesh mesh;        /* in its first pose, made on the first export */
    collider_state state;
    int64_t held_sums[COLLIDER_SUMS]; /* kept from one stage of a substep to the next */
} collider;

static inline bool is_free(const properties *properties) {
    return !isnan(properties->density);
}

static inline bool is_thin(const collider *collider) {
    return collider->thinness == THIN || collider->state.has_moved;
}

/* The anchor, from the centroid and in the collider's frame. */
static inline vector anchor_of(const properties *properties) {
    bool may_move = is_free(properties) && (properties->locks & LOCKS_TO_MOVE) != LOCKS_TO_MOVE;
    return may_move ? (vector){.size = properties->pivot.size} : properties->pivot;
}

/* The vector from the anchor to the pivot, in the world's frame. */
static inline vector anchor_to_pivot(const collider_state *state) {
    vector own = vector_subtract(state->properties.pivot, anchor_of(&state->properties));
    return quaternion_turn(state->kinematics.rotation, own);
}

/* Where the anchor is now, in the script's coordinates. */
static inline vector collider_anchor(const collider *collider) {
    return vector_add_scaled(collider->world->settings.domain.min, 1,
                             collider->state.kinematics.position);
}

/* The distance from a point to the furthest corner of a box. */
double furthest_corner(bounds box, vector from);

/* Takes one substep of a collider that is not free. */
void kinematics_advance(kinematics *motion, double dt);

/* The inertia tensor per unit of mass, about the anchor and in the collider's frame. */
void collider_inertia(const collider *collider, double inertia[3][3]);

/* The bounding radius about the anchor: of the whole collider, and of its part in the domain. */
double collider_reach(const collider *collider);
double collider_arm(const collider *collider);

/* The length of each periodic axis along which the collider wraps, or 0. */
vector collider_period(const collider *collider);

/* Bounds for all of a collider's points in the domain. The acceleration is a free body's, by
 * applied forces, magnets, air and winds. */
double collider_speed(const collider *collider);
double collider_acceleration(const collider *collider);

/* The greatest of those two bounds among the colliders. */
void colliders_extrema(const world *world, double *speed, double *acceleration);

bool colliders_have_thin(const world *world);

/* Notes the colliders that become thin by moving. It is the hook before_substeps. */
mpmrt_status colliders_note_moves(system_state *system);
