/* A script's own GLSL, run over the particles or the grid's nodes. A run that would leave a value
 * that cannot be, such as NaN, changes nothing. */
#pragma once

#include "world/routine.h"
#include "world/world.h"

typedef enum updater_scope { OVER_PARTICLES, OVER_NODES } updater_scope;

enum { MAX_BUFFERS = 8 };

typedef struct updater {
    world *world;
    updater_scope scope;
    int when;
    int64_t serial; /* among those of every substep */
    routine routine;
    text glsl; /* generated/update.glsl */
    mpmrt_entry buffers[MAX_BUFFERS + 1];
} updater;

extern const object_class updater_class;

/* It runs at once, unless the settings say otherwise. */
mpmrt_status updater_create(world *world, updater_scope scope, const mpmrt_entry *settings,
                            updater **created);
void updater_free(void *updater);

mpmrt_status updater_run(updater *updater);

bool updaters_have(const world *world, updater_scope scope);

/* Runs those of every substep. */
mpmrt_status updaters_run(world *world, updater_scope scope);
