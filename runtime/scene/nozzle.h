/* The points at which an emitter makes particles: a layer across its shape's shadow. */
#pragma once

#include "world/shape.h"
#include "world/world.h"

typedef struct nozzle {
    vector direction;
    double area;
    buffer points; /* in cells, shuffled */
    size_t point_count;
} nozzle;

/* Gives a nozzle that has a direction and an empty buffer its area and points. */
mpmrt_status nozzle_measure(world *world, const shape *shape, nozzle *nozzle);

/* The points of a nozzle that no collider covers at present. */
typedef struct opening {
    double share;
    mpmrt_array has_room; /* a flag for each point; without data if the world has no colliders */
} opening;

/* Free its array whatever this returns. */
mpmrt_status nozzle_find_opening(world *world, const nozzle *nozzle, opening *found);

/* Lists in the world's scratch the next `count` turns with room, counted from point `first`, as
 * scene/append.comp reads them. Gives how many turns that takes. Some point must have room. */
mpmrt_status opening_take_turns(world *world, const opening *opening, size_t first, size_t count,
                                size_t *turns);
