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

static inline voxel_index voxel_first(const voxel_box *box) {
    return (voxel_index){{box->low[0], box->low[1], box->low[2]}};
}

/* Steps through a box, z fastest. Returns false after the last voxel. */
static inline bool voxel_next(const voxel_box *box, voxel_index *index) {
    for (int axis = 2; axis >= 0; axis--) {
        if (++index->at[axis] < box->high[axis]) {
            return true;
        }
        index->at[axis] = box->low[axis];
    }
    return false;
}

typedef struct lattice_search {
    sampler sampler;
    vector origin; /* the corner of voxel 0; a voxel's point is its middle */
    double spacing;
    double least, most; /* least <= distance < most */
    size_t limit;       /* the search ends once it has found more points */

    size_t count;
    dynarray boxes; /* of voxel_box, in a fixed order; the caller frees it */
} lattice_search;

mpmrt_status lattice_find(lattice_search *search, voxel_box within);

/* Allocates rows of doubles with the points that were found. */
mpmrt_status lattice_points(const lattice_search *search, mpmrt_array *points);
