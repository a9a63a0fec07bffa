/* A closed line in 2D, with its exact signed distance by the nonzero winding rule. Runs of 4^n
 * edges form a tree of chains, each of which stays near its chord, and so the nearest edge is found
 * with no baking. meshes/outline.glsl makes the same search on the GPU. */
#pragma once

#include "base/dynarray.h"
#include "base/vector.h"

/* A chain ends where the next one of its level starts. */
typedef struct chain {
    double start[2];
    double swerve; /* no point of the chain is further from its chord */
} chain;

enum { MOST_OUTLINE_LEVELS = 16 };

/* Chains of no length fill each level up to a multiple of 4, and one more closes it. */
typedef struct outline {
    int levels;                             /* a chain of level n has 4^n edges; the top has four */
    size_t firsts[MOST_OUTLINE_LEVELS + 1]; /* each level's first chain, and then their count */
    chain *chains;
} outline;

/* Free the outline whatever this returns. */
mpmrt_status outline_create(const vector *corners, size_t count, errors *errors, outline *outline);
void outline_free(outline *outline);

double outline_distance(const outline *outline, vector point);

/* Appends what meshes/outline.glsl reads to an empty array of quads. Up to `band`, its distances
 * are within `detail` of the true ones. */
mpmrt_status outline_encode(const outline *outline, double band, double detail, errors *errors,
                            dynarray *quads);
