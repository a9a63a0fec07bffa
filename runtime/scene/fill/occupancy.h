/* Keeps new particles out of space that material already fills. A body that has not moved since it
 * was added fills exactly its shape. Any other material fills a cube around each particle. */
#pragma once

#include "scene/body.h"
#include "scene/fill/voxel_set.h"
#include "shapes/clipped_shape.h"

typedef struct occupancy {
    dynarray shapes; /* pointers to the shapes of the unmoved bodies nearby */
    dynarray cubes;  /* the other particles nearby */

    /* About how many voxels would be classified differently if every particle were a full cube. */
    double doubt;
} occupancy;

/* The footprint of the body whose particles were added last. It holds a reference to the shape. */
footprint footprint_of(const world *world, const shape *shape, size_t count, bool is_jittered);

/* Whether the world has only bodies with footprints, and has not changed since the last was added.
 */
bool occupancy_is_pristine(const world *world);

/* Finds the material in and around a clipped shape, whose holes become the unmoved bodies. Free
 * `found` whatever this returns. */
mpmrt_status occupancy_find(world *world, clipped_shape *clipped, occupancy *found);
void occupancy_free(occupancy *occupancy);

/* Removes the occupied points from `positions`, which holds the middles of voxels in doubles, and
 * marks the crowded voxels in the set. */
mpmrt_status occupancy_drop(const occupancy *occupancy, const clipped_shape *clipped,
                            voxel_set *voxels, mpmrt_array *positions);
