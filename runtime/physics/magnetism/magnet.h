/* A permanent magnet: a shape with a fixed magnetisation, which stands still or is carried by a
 * collider. Its field is that of the magnetic charges on its surface. */
#pragma once

#include "physics/magnetism/magnetic.h"
#include "rigid/collider.h"

enum { MAX_MAGNETS = 64, MAX_CHARGES = 24000 /* in all; llvmpipe cuts longer loops */ };

/* A piece of a magnet's surface, in its carrier's frame. */
typedef struct patch {
    vector at;
    vector area; /* outwards; in 2D, a length */
} patch;

typedef struct magnet {
    PART_MEMBERS;
    collider *carrier; /* may be NULL */
    vector magnetisation;
    dynarray patches;
    double spacing; /* of the patches */
} magnet;

extern const object_class magnet_class;
extern const part_class magnet_parts;

mpmrt_status magnet_create(world *world, const mpmrt_entry *settings, void **created);

/* Fixes a magnet, where it is now, to a collider or to none. */
void magnet_mount(magnet *magnet, collider *carrier);

/* The strongest of the uniform field, the magnets and the materials' remanence, in A/m. */
double strongest_source(const world *world);

/* A magnet's frame and its pivot, from the domain's near corner. */
typedef struct magnet_pose {
    vector origin, pivot;
    quaternion rotation;
} magnet_pose;

/* Extrapolates by `ahead` seconds, at the present velocity. */
magnet_pose magnet_pose_at(const magnet *magnet, double ahead);

static inline vector magnet_to_domain(magnet_pose pose, vector point) {
    return vector_add_scaled(pose.origin, 1, quaternion_turn(pose.rotation, point));
}

/* A magnet has no field once its carrier is removed. */
static inline bool magnet_is_present(const magnet *magnet) {
    return !magnet->carrier || magnet->carrier->region;
}
