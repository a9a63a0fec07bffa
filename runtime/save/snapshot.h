/* A copy of all that a simulation's future depends on, in memory. */
#pragma once

#include "world/world.h"

typedef struct snapshot snapshot;

extern const object_class snapshot_class;

mpmrt_status snapshot_create(world *world, void **created);

/* `world` is the same or was built alike. Parts that were made or removed since stay so. */
mpmrt_status snapshot_restore(world *world, const snapshot *snapshot);
