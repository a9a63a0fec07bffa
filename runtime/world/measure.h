/* What colliders and emitters need to know of a shape, to a small share of a world's cell. */
#pragma once

#include "world/shape.h"

/* A shape's volume and moments; in 2D, for a depth of one metre. */
typedef struct solid {
    double volume;        /* 0 for an open surface, and infinite for a shape without bounds */
    vector centroid;      /* in those cases, the bounds' middle or a plane's point */
    double inertia[3][3]; /* about the centroid, at a density of 1; in 2D only [2][2] */
    double spread[3][3];  /* the integral of x_i x_j about the centroid */
} solid;

mpmrt_status measure_solid(world *world, const shape *shape, solid *measured);

/* Whether a shape has an open surface, or a wall under 3 cells thick with space on both sides. */
mpmrt_status measure_is_thin(world *world, const shape *shape, bool *is_thin);

/* Points on the surface of a bounded shape, corners included, as rows of doubles. They are about a
 * cell apart, or further if there would be more than `most`. */
mpmrt_status measure_surface(world *world, const shape *shape, size_t most, mpmrt_array *points);

/* A shape's silhouette along a unit direction: its area, or in 2D its width, and points on a
 * lattice of `spacing` across it, each halfway through the shape. Only the part in the domain
 * counts. */
mpmrt_status measure_shadow(world *world, const shape *shape, vector direction, double spacing,
                            double *area, mpmrt_array *points);
