/* Fills a shape with particles on a lattice of voxels. A particle sits in the middle of its voxel
 * or, where the surface cuts the voxels, at the centroid of its part of the shape. */
#pragma once

#include "world/measure.h"
#include "world/world.h"

typedef struct filling {
    const shape *shape;
    int per_side; /* voxels along a grid cell's side */
    size_t limit; /* the most particles that fit in memory */
    double jitter;
    uint64_t seed;
    bool cuts; /* if false, a voxel is full if its middle is inside, and else empty */
} filling;

/* A particle's own share of a cell, and its offset to the nearest surface in cells. All are 0 for a
 * particle that is not cut. */
enum { CUT_SHARE, CUT_SURFACE, CUT_COLUMNS = CUT_SURFACE + 3 };

typedef struct filled {
    mpmrt_array positions;
    mpmrt_array sizes; /* rows of CUT_COLUMNS floats; no data if no particle is cut */
    headcount whole;   /* the particles that there would be without cutting */
} filled;

/* Finds the points that are in both the shape and the domain, except where particles already are.
 * Free the arrays whatever this returns. */
mpmrt_status fill_shape(world *world, filling filling, filled *filled);
