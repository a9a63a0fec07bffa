/* Bakes a mesh's distance field for a grid. The field is an octree whose leaves list the few
 * triangles that can be nearest there, so it keeps sharp edges and walls of any thickness.
 * meshes/baked.glsl reads it. */
#pragma once

#include "meshes/trimesh.h"

typedef struct gpu gpu;

/* In grid cells: how far from the surface that matters a field is exact. */
enum { EXACT_BAND = 4 };

/* Lengths are in the mesh's own units, in which it lies between -1 and 1 along each axis. */
typedef struct bake_settings {
    int dimension; /* in 2D, only the plane z = 0 is baked */
    double cell;   /* the grid's spacing */
    double offset; /* from the mesh to the surface that matters, such as a shell's */
    bool is_solid; /* distances are negative where the winding number is not 0 */
} bake_settings;

/* Appends the field to an empty array of quads. */
mpmrt_status bake_field(gpu *gpu, const trimesh *mesh, bake_settings settings, dynarray *quads);
