#include "solvers/common/gauges.h"

#include <string.h>

enum { BINS = 256, GAUGE_BYTES = BINS * sizeof(uint32_t), ERROR_UNITS = 32768 };

mpmrt_status gauges_clear(buffer *gauges) {
    TRY(buffer_reserve(gauges, (size_t)GAUGES * GAUGE_BYTES));
    buffer_clear(gauges);
    return MPMRT_OK;
}

static void clear(const buffer *gauges, size_t first, size_t count) {
    buffer_fill(gauges, first * GAUGE_BYTES, count * GAUGE_BYTES, 0);
}

void gauges_clear_neighbours(const buffer *gauges) {
    clear(gauges, GAUGE_NEIGHBOURS, 1);
}

void gauges_clear_errors(const buffer *gauges) {
    clear(gauges, GAUGE_WORST_ERROR, 1);
    clear(gauges, GAUGE_MEASURED, GAUGES - GAUGE_MEASURED);
}

readings gauges_read(const buffer *gauges) {
    uint32_t bins[GAUGES][BINS];
    double all[GAUGES] = {0};
    buffer_read(gauges, 0, sizeof bins, bins);
    for (int gauge = 0; gauge < GAUGES; gauge++) {
        for (int bin = 0; bin < BINS; bin++) {
            double value = bins[gauge][bin];
            all[gauge] = gauge >= GAUGE_KEPT ? all[gauge] + value : fmax(all[gauge], value);
        }
    }
    float worst = 0;
    memcpy(&worst, &(uint32_t){(uint32_t)all[GAUGE_WORST_ERROR]}, sizeof worst);
    double per_error = 1 / (ERROR_UNITS * fmax(all[GAUGE_MEASURED], 1));
    readings found = {.kept = (size_t)all[GAUGE_KEPT],
                      .most_neighbours = (size_t)all[GAUGE_MOST_NEIGHBOURS],
                      .mean_neighbours = all[GAUGE_NEIGHBOURS] / fmax(all[GAUGE_KEPT], 1),
                      .worst_error = worst,
                      .mean_error = per_error * all[GAUGE_ERROR],
                      .mean_unsettled = per_error * all[GAUGE_UNSETTLED]};
    for (int axis = 0; axis < 3; axis++) {
        found.lowest[axis] = UINT32_MAX - all[GAUGE_LOWEST + axis];
        found.highest[axis] = all[GAUGE_HIGHEST + axis];
    }
    return found;
}
