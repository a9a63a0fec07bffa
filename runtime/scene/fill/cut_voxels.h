/* Finds and measures the voxels that a shape's surface cuts, and turns them into particles. */
#pragma once

#include "scene/fill/voxel_set.h"
#include "shapes/clipped_shape.h"

/* Fills an empty set with those voxels and some of their full and empty neighbours. The set stays
 * empty if the surface lies on the lattice. `limit` is the most particles that fit in memory. */
mpmrt_status cut_voxels_find(const clipped_shape *clipped, size_t limit, voxel_set *voxels);

/* Volumes, in voxels. */
typedef struct merged {
    double kept;
    double too_small, crowded; /* lost fragments, which joined no particle and could not be one */
} merged;

/* `positions` holds the middles of the voxels that are inside, in doubles. Each moves to its
 * particle's centroid, and further particles are appended. Allocates `volumes`, with each
 * particle's volume in voxels, or 0 for exactly one full voxel. */
mpmrt_status merge_cut_voxels(errors *errors, voxel_set *voxels, mpmrt_array *positions,
                              mpmrt_array *volumes, merged *outcome);
