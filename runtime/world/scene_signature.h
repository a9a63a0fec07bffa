/* What a script has built by its first substep. It tells one scene from another, and
 * tells the camera where to look.
 */
#pragma once

#include "base/bounds.h"
#include "world/system.h"

/* A count of particles, and where they are. */
typedef struct headcount {
    double particles;
    vector sum;   /* of their positions */
    double doubt; /* by how many particles it may be off */
} headcount;

typedef struct scene_signature {
    int64_t made[MAX_SYSTEMS]; /* the parts of each system */
    double particles;
    vector sum; /* of their positions */
    bounds box; /* around them */

    /* For checkpoints of version 1. Their bodies had only whole particles, and two of their
     * settings replace the script's. */
    headcount whole;
    bool is_of_version_1; /* the run goes on from one */
    bool script_has_auto_transfer, script_softens;
} scene_signature;

headcount headcount_of(const mpmrt_array *positions);

/* Counts in the particles of a new body. */
void signature_add(scene_signature *signature, const mpmrt_array *positions, headcount whole);
