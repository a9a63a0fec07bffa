/* Estimates the volume that each point of a cloud stands for, from the spacing. */
#pragma once

#include "base/error.h"

/* Fills `volumes`, and counts the `loose` points, which fill no volume with their neighbours, as on
 * a line or a surface. `cell` is the largest volume that a loose or stray point may get, and `lone`
 * is the volume of a cloud's only point. */
mpmrt_status cloud_measure(const mpmrt_array *points, double cell, double lone, errors *errors,
                           double *volumes, size_t *loose);
