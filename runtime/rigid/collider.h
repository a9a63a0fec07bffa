/* Rigid things that material meets: colliders, sinks, and walls that have moved. The host holds
 * their state between runs of substeps; rigid/collider_table.h lends it to the GPU. */
#pragma once

#include "base/quaternion.h"
#include "meshes/trimesh.h"
#include "world/measure.h"
#include "world/region.h"
#include "world/world.h"

enum { MAX_COLLIDERS = 256, COLLIDER_SUMS = 8 }; /* as in rigid/collider.glsl */
enum { LOCKS_TO_MOVE = 7, FIRST_TURNING_LOCK = 3 };

/* For a load that has not been measured: the contacts are at their softest for one substep. */
#define UNKNOWN_LOAD 1e20

typedef enum role { ROLE_COLLIDER, ROLE_SINK, ROLE_WALL } role;

/* What only the script changes. A turning vector of 2D is along z. */
typedef struct properties {
    double friction;
    double density; /* NaN unless it is free */
    bool sticky, keep_particles;
    bool holds_on; /* without friction, as a roller */
    vector applied_force, applied_torque;
    vector pivot;   /* from the centroid, in its own frame */
    unsigned locks; /* a bit for each of x, y, z, rx, ry, rz */
    vector color;
    double opacity;
    double temperature; /* not above 0 if it insulates */
} properties;

/* What substeps change. It is that of the anchor, about which the equations of motion are simple:
 * the centroid of a body that is free to move, and otherwise the pivot. */
typedef struct kinematics {
    vector position; /* from the domain's near corner */
    vector velocity, spin;
    quaternion rotation;
    double angle;                     /* in 2D, with its whole turns */
    double moving_left, turning_left; /* the seconds until each stops */
    double load;                      /* as in rigid/collider.glsl */
} kinematics;

typedef struct collider_state {
    properties properties;
    kinematics kinematics;
    vector impulse, twist;       /* from the material, nets, air and winds, about the pivot */
    double span;                 /* the seconds that those are for */
    vector given;                /* the momentum that it has ever given the material */
    vector pull, pull_torque;    /* of the field on its magnets, about the pivot */
    vector tug, tug_torque;      /* the same of nets */
    vector drag, drag_torque;    /* the same that the air is expected to give in its present turn */
    vector from_air, from_winds; /* the momentum that it has ever had from them */
    bool is_in_flow;             /* the air has been made to flow around it */
    double put_at;               /* the time at which a wall was last sent somewhere */
} collider_state;

enum { MAX_WINDS = 32 };

/* A wind force, as free bodies feel it. */
typedef struct wind {
    vector velocity;
    double drag;
    const region *region; /* NULL if it blows everywhere */
} wind;

/* What a world keeps about its colliders as a whole: rigid/collider_table.h. */
typedef struct collider_table {
    system_state base;
    buffer rows, poses, points, touches;
    buffer upload;      /* a driver may move a buffer that is written often into host memory */
    size_t point_count; /* on the colliders' surfaces, if there are free bodies */
    bool has_bodies;
    bool has_points;     /* they are those of the present colliders */
    bool means_are_over; /* the next substeps begin a new mean of each force */
    double impulse_unit;
    kernel *mover, *finder;
    wind winds[MAX_WINDS];
    size_t wind_count;
} collider_table;

typedef struct collider {
    world *world;
    role role;
    uint32_t id;    /* from 1 within its role; a wall's is its face */
    region *region; /* about its centroid; NULL once removed, when only the ledger wants it */
    solid solid;
    double radius; /* about the centroid, that holds all of it */
    bool is_thin;
    mpmrt_array surface; /* by which it touches others, once that is needed */
    soup mesh;           /* where it was made, once it has been exported */
    collider_state state;
    uint64_t held_sums[COLLIDER_SUMS]; /* from one stage of a substep to another */
} collider;

static inline bool is_free(const properties *properties) {
    return !isnan(properties->density);
}

/* From the centroid, in its own frame. */
static inline vector anchor_of(const properties *properties) {
    bool may_move = is_free(properties) && (properties->locks & LOCKS_TO_MOVE) != LOCKS_TO_MOVE;
    return may_move ? (vector){.size = properties->pivot.size} : properties->pivot;
}

/* In the world's frame. */
static inline vector anchor_to_pivot(const collider_state *state) {
    vector own = vector_subtract(state->properties.pivot, anchor_of(&state->properties));
    return quaternion_turn(state->kinematics.rotation, own);
}

/* The distance from a point to the furthest corner of a box. */
double furthest_corner(bounds box, vector from);

/* One substep of a collider that is not free. */
void kinematics_advance(kinematics *kinematics, double dt);

/* Per unit of mass, about the anchor and in its own frame. */
void collider_inertia(const collider *collider, double inertia[3][3]);

/* The most that any point of it has, within the domain. */
double collider_speed(const collider *collider);

/* The same by what is applied to it, pulls it and blows on it, if it is free. */
double collider_acceleration(const collider *collider);

/* The length of each periodic axis along which it wraps, or 0. */
vector collider_lap(const collider *collider);

/* How far from its anchor a point of it can be, and the same within the domain. */
double collider_reach(const collider *collider);
double collider_arm(const collider *collider);

bool colliders_have_thin(const world *world);

/* The most that any point of one has within the domain; the acceleration is by applied forces. */
void colliders_extrema(const world *world, double *speed, double *acceleration);
