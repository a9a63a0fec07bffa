/* Estimates the volume that each point of a cloud stands for, from the spacing. */
#pragma once

#include "base/error.h"

typedef struct cloud_volumes {
    double *of_points;
    size_t loose; /* points that fill no volume with their neighbours, as on a line or a surface */
} cloud_volumes;

/* `cell` is the largest volume that a loose or stray point may get, and `lone` is the volume of a
 * cloud's only point. Free `of_points` whatever this returns. */
mpmrt_status cloud_measure(const mpmrt_array *points, double cell, double lone, errors *errors,
                           cloud_volumes *found);
