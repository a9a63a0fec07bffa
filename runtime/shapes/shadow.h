/* What parallel rays meet of the part of a shape that is within a finite box. */
#pragma once

#include "base/dynarray.h"
#include "shapes/sample.h"

typedef struct shadow {
    sampler sampler;
    bounds within;
    vector direction; /* of unit length */
    double spacing;   /* of the rays that give points; a sixteenth of it is resolved */
} shadow;

mpmrt_status shadow_area(shadow shadow, double *area);

/* Adds a vector for each ray that hits: the middle of its first stretch within the shape. */
mpmrt_status shadow_points(shadow shadow, dynarray *points);
