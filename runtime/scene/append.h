/* Appends particles to the world, for a body or an emitter. */
#pragma once

#include "constitutive/material.h"

typedef struct new_particles {
    material *material;
    layout layout; /* the world's, with any columns that they need beyond their material's */
    size_t count;
    uint32_t body;
    vector velocity;
    uint32_t field;      /* of velocity, for a separate body */
    double share, depth; /* 0 for the default */
} new_particles;

/* Makes room for the particles and counts them in. The caller then runs `kernel`, which is
 * scene/append.comp, with a thread for each. */
mpmrt_status append_begin(world *world, new_particles *added, bool emitting, kernel **kernel);

/* Takes back the newest particles, which must not have been sorted since. */
void append_undo(world *world, size_t count);
