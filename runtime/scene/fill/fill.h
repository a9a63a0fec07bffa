/* Fills a shape with particles on a lattice, each in the middle of its own site, or at the centroid
 * of its own part of the shape where the surface cuts the sites. */
#pragma once

#include "world/shape.h"
#include "world/world.h"

typedef struct filling {
    const shape *shape;
    int per_side; /* points along a cell's side */
    size_t limit; /* the most that there is room for */
    double jitter;
    uint64_t seed;
    bool cuts; /* otherwise a site is whole if its middle is inside, and else empty */
} filling;

typedef struct filled {
    mpmrt_array positions;
    mpmrt_array sizes; /* as in scene/fill/cut_sizes.h; without data if no particle is cut */
    headcount whole;   /* of the particles that there would be without cutting */
} filled;

/* Gives the points in both the shape and the domain, less those where particles already are.
 * Free the arrays whatever this returns. */
mpmrt_status fill_shape(world *world, filling filling, filled *filled);
