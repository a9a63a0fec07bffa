/* The points at which an emitter makes particles: one layer across its shape's shadow along the
 * flow. The points are used in rotation, and each use of a point is a slot. A slot stays empty if a
 * collider covers its point. */
#pragma once

#include "world/measure.h"
#include "world/world.h"

typedef struct nozzle {
    vector direction;
    double area;
    buffer points; /* in cells, shuffled */
    size_t point_count;
} nozzle;

/* Finds the area and the points of a nozzle that has only a direction and an empty buffer. */
mpmrt_status nozzle_measure(world *world, const shape *shape, nozzle *nozzle);

/* The points of a nozzle that no collider covers at present. */
typedef struct opening {
    double share;
    mpmrt_array has_room; /* a flag for each point; without data if the world has no colliders */
} opening;

/* The caller frees `has_room`, whatever this returns. */
mpmrt_status nozzle_find_opening(world *world, const nozzle *nozzle, opening *found);

/* Writes the next `count` open slots, counted from point `first`, to the world's scratch for
 * scene/append.comp. `slots` counts the empty ones between them too. Some point must be open. */
mpmrt_status opening_list_slots(world *world, const opening *opening, size_t first, size_t count,
                                size_t *slots);
