/* Sources of material. An emitter makes layers of particles at its nozzle, in batches. The host
 * counts the particles owed at every substep, so a batch's time does not depend on how a run is
 * split into calls. */
#pragma once

#include "constitutive/material.h"
#include "scene/nozzle.h"

typedef struct emitter_state {
    vector velocity;
    double rate;        /* NaN for all that flows through the shape */
    double owed;        /* in particles; below 0 after a batch, since half of that comes early */
    double mass;        /* that it has emitted */
    uint64_t slots;     /* the nozzle's slots that have been used */
    double temperature; /* NaN for that of its material */
    double withheld;    /* the mass that there has been no room for */
} emitter_state;

typedef struct emitter {
    PART_MEMBERS;
    const shape *shape;
    material *material;
    uint32_t body; /* the id that its particles have */

    nozzle nozzle;
    emitter_state state;
    bool has_warned;
} emitter;

extern const object_class emitter_class;

mpmrt_status emitter_create(world *world, const mpmrt_entry *settings, void **created);

double emitters_top_speed(const world *world);

/* Adds the batches that are due. */
mpmrt_status emitters_release(world *world);
