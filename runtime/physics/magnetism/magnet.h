/* A shape with a fixed magnetisation, which stands still or rides a collider. Its field is that of
 * the magnetic charges on its surface. */
#pragma once

#include "physics/magnetism/magnetic.h"
#include "rigid/collider.h"

enum { MAX_MAGNETS = 64, MAX_CHARGES = 24000 /* of all of them; llvmpipe cuts longer loops */ };

/* A piece of its surface, in the frame of what it rides. */
typedef struct patch {
    vector at;
    vector area; /* outwards; in 2D, a length */
} patch;

typedef struct magnet {
    PART_MEMBERS;
    collider *carrier; /* may be NULL */
    vector magnetisation;
    dynarray patches;
    double spacing; /* between them */
} magnet;

extern const object_class magnet_class;
extern const part_class magnet_parts;

mpmrt_status magnet_create(world *world, const mpmrt_entry *settings, void **created);

/* Fixes it to a collider, or to none, where it is now. */
void magnet_mount(magnet *magnet, collider *carrier);
/* The strongest of the uniform field, the magnets and the materials' remanence, in A/m. */
double strongest_source(const world *world);

/* Where its frame is, from the domain's near corner, and its pivot. */
typedef struct placing {
    vector origin, pivot;
    quaternion rotation;
} placing;

/* As it will be after that many seconds, at its present velocity. */
placing magnet_placing(const magnet *magnet, double ahead);

/* It has no field once the collider that it rides is removed. */
static inline bool magnet_is_present(const magnet *magnet) {
    return !magnet->carrier || magnet->carrier->region;
}
