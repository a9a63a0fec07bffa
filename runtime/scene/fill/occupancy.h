/* Keeps new particles out of the space that material already fills. A body that is as it was added
 * fills exactly its shape. Any other material fills a cube about each particle. */
#pragma once

#include "scene/body.h"
#include "scene/fill/sites.h"
#include "shapes/room.h"

typedef struct occupancy {
    dynarray shapes; /* of pointers, to the shapes of the unmoved bodies nearby */
    dynarray cubes;  /* the other particles nearby */

    /* About how many sites would be judged otherwise, were every particle a whole cube. */
    double doubt;
} occupancy;

/* For the body whose particles were added last. It keeps the shape. */
footprint footprint_of(const world *world, const shape *shape, size_t count, bool is_jittered);

/* Whether the world has only bodies with footprints, and has not changed since the last of them. */
bool occupancy_is_pristine(const world *world);

/* Looks at what is in and about a room, and makes the shapes its holes. Free `found` whatever this
 * returns. */
mpmrt_status occupancy_survey(world *world, room *room, occupancy *found);
void occupancy_free(occupancy *occupancy);

/* Takes the occupied points out of `positions`, which are doubles, the middles of sites. Marks the
 * crowded ones of `cuts`. */
mpmrt_status occupancy_drop(const occupancy *occupancy, const room *room, sites *cuts,
                            mpmrt_array *positions);
