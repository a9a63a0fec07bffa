/* The solid between a floor and a grid of heights, with its exact signed distance. The top has two
 * triangles in each cell. A quadtree of slabs bounds the top, and so finds the nearest triangle
 * with no baking. meshes/relief.glsl makes the same search on the GPU. */
#pragma once

#include "base/array.h"
#include "base/bounds.h"

/* The top of a square of cells lies within |spread| of a plane, measured along y. A single cell's
 * corners lie exactly that far from it: by +spread on the diagonal that its triangles share. */
typedef struct slab {
    double slope[2]; /* along x and z */
    double height;   /* of the plane, in the square's middle */
    double spread;
} slab;

enum { MOST_RELIEF_LEVELS = 24 };

typedef struct relief {
    double low[2], step[2]; /* along x and z: the grid's corner, and a cell's sides */
    double floor;
    int cells[2];
    int levels;                            /* a square of level n has 2^n cells along a side */
    size_t firsts[MOST_RELIEF_LEVELS + 1]; /* each level's first slab, and then their count */
    slab *slabs;                           /* by level, then z, then x */
} relief;

/* `heights` has doubles, in a row for each z, which are spread over the box and stand on its floor.
 * Free the relief whatever this returns. */
mpmrt_status relief_create(const mpmrt_array *heights, bounds box, errors *errors, relief *relief);
void relief_free(relief *relief);

/* The casing is the floor and the walls. Without it, all that is lower than the top is inside. */
double relief_distance(const relief *relief, vector point, bool has_casing);

/* Whether a point is within the casing or on it, at any height above the floor. */
bool relief_encases(const relief *relief, vector point);

/* Appends what meshes/relief.glsl reads to an empty array of quads. Its distances are exact up to
 * `band`. */
mpmrt_status relief_encode(const relief *relief, double band, errors *errors, dynarray *quads);
