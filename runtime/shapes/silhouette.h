/* Casts parallel rays at the part of a shape that is within a finite box. */
#pragma once

#include "base/dynarray.h"
#include "shapes/sample.h"

typedef struct shadow {
    sampler sampler;
    bounds within;
    vector direction; /* of unit length */
    double spacing;   /* between the rays; features of a sixteenth of it are resolved */
} shadow;

mpmrt_status silhouette_area(shadow shadow, double *area);

/* Appends a vector for each ray that hits: the middle of its first segment within the shape. */
mpmrt_status silhouette_points(shadow shadow, dynarray *points);
