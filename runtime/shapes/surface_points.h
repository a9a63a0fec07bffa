/* Samples a shape's surface. */
#pragma once

#include "base/dynarray.h"
#include "shapes/sample.h"

typedef struct surface_point {
    vector at, normal;
} surface_point;

/* Appends a surface_point for each voxel of side `spacing` that the surface crosses within a finite
 * box. */
mpmrt_status surface_points_find(sampler sampler, bounds within, double spacing, dynarray *points);

/* Whether there is free space less than `depth` behind any of the points, as far as it matters
 * within `room`. */
mpmrt_status surface_is_thin(sampler sampler, const dynarray *points, double depth, bounds room,
                             bool *is_thin);
