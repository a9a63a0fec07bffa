// Sums and maxima for the host, which solvers/common/shared.h lists.
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "solvers/common/shared.h"

layout(std430) restrict buffer gauge_bins {
    uint gauges[];
};
#define GAUGE(gauge) gauges[GAUGE_BINS * uint(gauge) + thread_index() % GAUGE_BINS]

void gauge_share(int gauge, float share) {
    if (share > 0.0) {
        atomicAdd(GAUGE(gauge), uint(ERROR_UNITS * min(share, 1.0) + 0.5));
    }
}

// Records a relative error of density, and the part of it that the solver has yet to remove.
void gauge_error(float error, float unsettled) {
    atomicAdd(GAUGE(GAUGE_MEASURED), 1u);
    RAISE_SIZE(GAUGE(GAUGE_WORST_ERROR), max(error, 0.0))
    gauge_share(GAUGE_ERROR, error);
    gauge_share(GAUGE_UNSETTLED, unsettled);
}
