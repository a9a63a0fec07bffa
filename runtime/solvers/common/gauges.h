/* Sums and greatest values that passes leave for the host, as in solvers/common/gauges.glsl. */
#pragma once

#include "gpu/buffer.h"

typedef enum gauge {
    GAUGE_LOWEST,
    GAUGE_HIGHEST = 3,
    GAUGE_MOST_NEIGHBOURS = 6,
    GAUGE_WORST_ERROR,
    GAUGE_KEPT, /* from here on they are sums */
    GAUGE_NEIGHBOURS,
    GAUGE_MEASURED,
    GAUGE_ERROR,
    GAUGE_UNSETTLED,
    GAUGES
} gauge;

typedef struct readings {
    double lowest[3], highest[3]; /* of the points */
    size_t kept, most_neighbours;
    double mean_neighbours;
    double worst_error, mean_error, mean_unsettled; /* of density */
} readings;

mpmrt_status gauges_clear(buffer *gauges);

/* Only some, for another measurement. */
void gauges_clear_neighbours(const buffer *gauges);
void gauges_clear_errors(const buffer *gauges);

/* Waits for the GPU. */
readings gauges_read(const buffer *gauges);
