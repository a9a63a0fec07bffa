/* Finds the points of a lattice whose distance from a shape is in a range. */
#pragma once

#include "base/dynarray.h"
#include "shapes/sample.h"

/* Voxels from `low` up to, and not including, `high`. In 2D, z is 0 to 1. */
typedef struct voxel_box {
    int64_t low[3], high[3];
} voxel_box;

typedef struct lattice_search {
    sampler sampler;
    vector origin; /* the corner of voxel 0; a voxel's point is its middle */
    double spacing;
    double least, most; /* the distance is at least the one, and under the other */
    size_t limit;       /* the search ends once it has found more */

    size_t count;
    dynarray boxes; /* of voxel_box, in a fixed order; free it */
} lattice_search;

mpmrt_status lattice_find(lattice_search *search, voxel_box within);

/* Allocates rows of doubles with the points that were found. */
mpmrt_status lattice_points(const lattice_search *search, mpmrt_array *points);
