#include "solvers/common/gauges.h"

#include <string.h>

#include "solvers/common/shared.h"

mpmrt_status gauges_clear(buffer *gauges, int first, int end) {
    const size_t bytes = sizeof(uint32_t[GAUGE_BINS]);
    TRY(buffer_reserve(gauges, GAUGES * bytes));
    buffer_fill(gauges, (size_t)first * bytes, (size_t)(end - first) * bytes, 0);
    return MPMRT_OK;
}

readings gauges_read(const buffer *gauges) {
    uint32_t bins[GAUGES][GAUGE_BINS];
    double all[GAUGES] = {0};
    buffer_read(gauges, 0, sizeof bins, bins);
    for (int gauge = 0; gauge < GAUGES; gauge++) {
        for (int bin = 0; bin < GAUGE_BINS; bin++) {
            double value = bins[gauge][bin];
            all[gauge] = gauge >= GAUGE_MEASURED ? all[gauge] + value : fmax(all[gauge], value);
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
