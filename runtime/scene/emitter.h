/* Sources of material. One makes layers of particles across its shape's shadow along the flow. The
 * host counts what is owed at every substep, so when a batch comes depends on no call's length.
 * The points of a layer take turns, and one that is inside a collider is passed over. */
#pragma once

#include "constitutive/material.h"
#include "scene/nozzle.h"

typedef struct emitter_state {
    vector velocity;
    double rate;        /* NaN for all that flows through the shape */
    double owed;        /* particles; below 0 after a batch, half of which comes early */
    double mass;        /* that it has emitted */
    uint64_t count;     /* the turns that its points have had */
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
