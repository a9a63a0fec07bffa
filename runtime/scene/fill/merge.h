/* Turns a body's cut voxels into particles. The fragment of a voxel whose middle is outside joins
 * its nearest neighbours inside, so that no particle is a sliver unless the body is. */
#pragma once

#include "scene/fill/voxel_set.h"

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
