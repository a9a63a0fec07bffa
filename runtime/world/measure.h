/* Measures a shape, to a small share of a world's cell, and refuses shapes that do not suit it. */
#pragma once

#include "gpu/kernel.h"
#include "shapes/sample.h"

typedef struct world world;

/* A shape's volume and moments; in 2D, for a depth of one metre. */
typedef struct solid {
    double volume;        /* 0 for an open surface, and infinite for a shape without bounds */
    vector centroid;      /* in those cases, the bounds' middle or a plane's point */
    double inertia[3][3]; /* about the centroid, at a density of 1; in 2D only [2][2] */
    double spread[3][3];  /* the integral of x_i x_j about the centroid */
} solid;

mpmrt_status measure_solid(world *world, const shape *shape, solid *measured);

/* A shape is thin if it has an open surface, or a wall under 3 cells thick with space on both
 * sides. If only its parts at or beyond the domain's walls are, that matters only once it moves. */
typedef enum thinness { NOT_THIN, THIN_IF_MOVED, THIN } thinness;

mpmrt_status measure_thinness(world *world, const shape *shape, thinness *found);

/* Points on the surface of a bounded shape, corners included, as rows of doubles. They are about a
 * cell apart, or further if there would be more than `most`. */
mpmrt_status measure_surface(world *world, const shape *shape, size_t most, mpmrt_array *points);

/* The silhouette of a shape's part in the domain, along a unit direction: its area, or in 2D its
 * width, and points on a lattice of `spacing` across it, each halfway through the shape. */
mpmrt_status measure_shadow(world *world, const shape *shape, vector direction, double spacing,
                            double *area, mpmrt_array *points);

/* Refuses a mesh or point cloud that dwarfs the domain, as one in millimetres does. */
mpmrt_status shape_check_size(const world *world, const shape *shape);

/* The error for a shape in which there is no point of a lattice. */
mpmrt_status shape_refuse_empty(const world *world, const shape *shape, double spacing);

/* Refuses a mesh that surrounds nothing. */
mpmrt_status shape_check_volume(const world *world, const shape *shape);
