/* What a script has built by its first substep. It tells scenes apart, and aims the camera. */
#pragma once

#include "base/bounds.h"
#include "world/system.h"

/* A count of particles, and where they are. */
typedef struct headcount {
    double particles;
    vector sum;   /* of their positions */
    double doubt; /* how far off the count may be */
} headcount;

typedef struct scene_signature {
    int64_t made[MAX_SYSTEMS]; /* how many parts each system has made */
    double particles;
    vector sum; /* of their positions */
    bounds box; /* around the particles */

    /* For checkpoints of version 1. Their bodies had only whole particles, and two of their
     * settings replace the script's. */
    headcount whole;
    bool is_of_version_1; /* the run goes on from such a checkpoint */
    bool script_has_auto_transfer, script_softens;
} scene_signature;

headcount headcount_of(const mpmrt_array *positions);

/* Adds a new body's particles to the signature. */
void signature_add(scene_signature *signature, const mpmrt_array *positions, headcount whole);
