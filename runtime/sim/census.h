/* What a script has built by its first substep. It tells one scene from another, and where to look.
 */
#pragma once

#include "base/bounds.h"

typedef struct world world;

typedef enum part_kind {
    PART_MATERIAL,
    PART_BODY, /* emitters count too */
    PART_FORCE,
    PART_EMITTER,
    PART_KERNEL, /* of every substep */
    PART_COLLIDER,
    PART_SINK,
    PART_HEATER,
    PART_AIR,
    PART_MAGNET,
    PART_NET,
    PART_KINDS
} part_kind;

typedef struct census {
    int64_t made[PART_KINDS];
    double particles;
    vector sum; /* of their positions */
    bounds box; /* around them */
} census;

/* Counts those that have been removed too. */
int64_t parts_made(const world *world, part_kind kind);

void census_add(world *world, const mpmrt_array *positions);

/* Before the first substep, it is of the present. */
census census_of(const world *world);
