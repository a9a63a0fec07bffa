/* Bakes a soup's distance field for a grid. The field is an octree whose leaves list the few
 * triangles that can be nearest there, so it is as sharp as they are, at a wall of any thickness.
 * meshes/baked.glsl reads it. */
#pragma once

#include "meshes/soup.h"

typedef struct gpu gpu;

/* In the soup's units, in which it is about the origin and at most 1 from it along each axis. */
typedef struct recipe {
    int dimension; /* in 2D, only the plane z = 0 is baked */
    double cell;   /* of the grid */
    double offset; /* how far from the soup the surface that matters lies */
    bool is_solid; /* what the soup winds around has negative distances */
} recipe;

/* Adds the field's quads to an empty pile. */
mpmrt_status bake_soup(gpu *gpu, const soup *soup, recipe recipe, dynarray *quads);
