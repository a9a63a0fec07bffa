/* Particles that are about to be added, by a body or an emitter. */
#pragma once

#include "constitutive/material.h"

typedef struct newcomers {
    material *material;
    layout layout; /* the world's, with what columns they need besides their material's */
    size_t count;
    uint32_t body;
    vector velocity;
    uint32_t field;
    double share, depth; /* 0 for the default */
} newcomers;

/* Makes room for them and counts them in. Gives scene/append.comp, to run with a thread for each.
 */
mpmrt_status newcomers_admit(world *world, newcomers *newcomers, bool emitting, kernel **kernel);

/* Undoes that, while they are still the last particles. */
void newcomers_turn_away(world *world, size_t count);
