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

typedef struct headcount {
    double particles;
    vector sum;   /* of their positions */
    double doubt; /* by how many particles it may be off */
} headcount;

typedef struct scene_signature {
    int64_t made[PART_KINDS];
    double particles;
    vector sum; /* of their positions */
    bounds box; /* around them */

    /* For checkpoints of version 1. Their bodies had only whole particles, and two of their
     * settings replace the script's. */
    headcount whole;
    bool is_of_version_1; /* the run goes on from one */
    bool script_has_auto_transfer, script_softens;
} scene_signature;

/* Counts those that have been removed too. */
int64_t parts_made(const world *world, part_kind kind);

headcount headcount_of(const mpmrt_array *positions);

void signature_add(world *world, const mpmrt_array *positions, headcount whole);

/* Before the first substep, it is of the present. */
scene_signature signature_of(const world *world);
