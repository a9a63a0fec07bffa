// Sums and maxima for the host, which solvers/common/shared.h lists.
#include "numerics/dispatch.glsl"
#include "solvers/common/shared.h"

layout(std430) restrict buffer gauge_bins {
    uint gauges[];
};
#define GAUGE(gauge) gauges[GAUGE_BINS * uint(gauge) + thread_index() % GAUGE_BINS]

// Records a relative error of density, and the part of it that the solver has yet to remove.
void gauge_error(float error, float unsettled) {
    atomicAdd(GAUGE(GAUGE_MEASURED), 1u);
    atomicMax(GAUGE(GAUGE_WORST_ERROR), floatBitsToUint(max(error, 0.0)) & 0x7fffffffu);
    atomicAdd(GAUGE(GAUGE_ERROR), uint(ERROR_UNITS * clamp(error, 0.0, 1.0) + 0.5));
    atomicAdd(GAUGE(GAUGE_UNSETTLED), uint(ERROR_UNITS * clamp(unsettled, 0.0, 1.0) + 0.5));
}
