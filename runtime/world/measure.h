/* What colliders and emitters need to know of a shape, to a small share of a world's cell. */
#pragma once

#include "world/shape.h"

typedef struct world world;

/* In 2D, for a depth of one metre. */
typedef struct solid {
    double volume;        /* 0 for an open surface, and infinite for a shape without bounds */
    vector centroid;      /* for those two, the middle of its bounds, or a plane's point */
    double inertia[3][3]; /* about the centroid, at a density of 1; in 2D only [2][2] */
    double spread[3][3];  /* the integral of x_i x_j about the centroid */
} solid;

mpmrt_status measure_solid(world *world, const shape *shape, solid *measured);

/* Whether it has an open surface, or a wall under 3 cells thick with free space on both sides. */
mpmrt_status measure_is_thin(world *world, const shape *shape, bool *is_thin);

/* Rows of doubles on its surface, corners included: about a cell apart, or more if they would be
 * more than `most`. The shape has bounds. */
mpmrt_status measure_surface(world *world, const shape *shape, size_t most, mpmrt_array *points);

/* Its shadow along a unit direction: the area, or in 2D the width, and rows of doubles on a lattice
 * of `spacing` across it, each moved along the direction to the middle of its way through the
 * shape. Only the part in the domain counts. */
mpmrt_status measure_shadow(world *world, const shape *shape, vector direction, double spacing,
                            double *area, mpmrt_array *points);
