/* Finds the voxels that a shape's surface cuts, and measures the part of each that is inside. */
#pragma once

#include "scene/fill/voxel_set.h"
#include "shapes/clipped_shape.h"

/* Fills an empty set with those voxels and some of their full and empty neighbours. The set stays
 * empty if the surface lies on the lattice. `limit` is the most particles that fit in memory. */
mpmrt_status cut_voxels_find(const clipped_shape *clipped, size_t limit, voxel_set *voxels);
