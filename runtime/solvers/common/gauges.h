/* Reads the sums and extremes that passes leave in solvers/common/gauges.glsl. */
#pragma once

#include "gpu/buffer.h"

typedef struct readings {
    double lowest[3], highest[3]; /* the bounds of the points */
    size_t kept, most_neighbours;
    double mean_neighbours;
    double worst_error, mean_error, mean_unsettled; /* of density, as shares */
} readings;

/* Zeroes the gauges from `first` up to `end`, which are GAUGE_ constants. */
mpmrt_status gauges_clear(buffer *gauges, int first, int end);

/* Waits for the GPU. */
readings gauges_read(const buffer *gauges);
