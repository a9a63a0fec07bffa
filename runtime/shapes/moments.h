/* The volume, centroid and inertia of a shape. */
#pragma once

#include "shapes/sample.h"

typedef struct moments {
    double volume;
    vector centroid;
    double spread[3][3]; /* the integral of x_i x_j about the centroid */
} moments;

/* The shape's bounds must be finite. */
mpmrt_status moments_of(sampler sampler, moments *measured);
