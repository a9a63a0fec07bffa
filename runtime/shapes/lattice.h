/* Finds the points of a lattice whose distance from a shape is in a range. */
#pragma once

#include "base/dynarray.h"
#include "shapes/sample.h"

typedef struct voxel_index {
    int64_t at[3];
} voxel_index;

/* Voxels from `low` up to, and not including, `high`. In 2D, z is 0 to 1. */
typedef struct voxel_box {
    int64_t low[3], high[3];
} voxel_box;

double voxels_in(voxel_box box);

typedef struct lattice_search {
    sampler sampler;
    vector origin; /* the corner of voxel 0; a voxel's point is its middle */
    double spacing;
    double least, most; /* least <= distance < most */
    size_t limit;       /* the search ends once it has found more points */

    size_t count;
    dynarray boxes; /* of voxel_box, in a fixed order */
} lattice_search;

mpmrt_status lattice_find(lattice_search *search, voxel_box within);
void lattice_free(lattice_search *search);

/* Steps through the voxels that a search has found, z fastest. Start with only `search` set. */
typedef struct lattice_walk {
    const lattice_search *search;
    voxel_index index;
    const voxel_box *box;
    size_t boxes_begun;
} lattice_walk;

bool lattice_next(lattice_walk *walk);

/* Allocates rows of doubles with the points that were found. */
mpmrt_status lattice_points(const lattice_search *search, mpmrt_array *points);
