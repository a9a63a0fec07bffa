/* Fills a shape with a lattice of points, each in the middle of its own voxel. */
#pragma once

#include "sim/shape.h"
#include "sim/world.h"

typedef struct filling {
    const shape *shape;
    int per_side; /* points along a cell's side */
    size_t limit; /* the most that there is room for */
    double jitter;
    uint64_t seed;
} filling;

/* Gives the points in both the shape and the domain, less those where particles already are. */
mpmrt_status fill_shape(world *world, filling filling, mpmrt_array *positions);
