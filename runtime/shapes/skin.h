/* Points on a shape's surface. */
#pragma once

#include "base/dynarray.h"
#include "shapes/sample.h"

typedef struct skin_point {
    vector at, normal;
} skin_point;

/* Adds one for each cube of side `spacing` that the surface crosses within a finite box. */
mpmrt_status skin_of(sampler sampler, bounds within, double spacing, dynarray *points);

/* Whether free space lies less than `depth` behind any of them. */
mpmrt_status skin_is_thin(sampler sampler, const dynarray *points, double depth, bool *is_thin);
