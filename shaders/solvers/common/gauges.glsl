// Sums and greatest values for the host. Each is spread over bins, so that threads seldom meet.
#include "numerics/dispatch.glsl"

layout(std430) restrict buffer gauge_bins {
    uint gauges[];
};

// As in solvers/common/gauges.h. A least value is kept as the greatest complement.
const int LOWEST = 0, HIGHEST = 3, MOST_NEIGHBOURS = 6, WORST_ERROR = 7, KEPT = 8, NEIGHBOURS = 9,
          MEASURED = 10, ERROR = 11, UNSETTLED = 12;
const float ERROR_UNITS = 32768.0;

#define GAUGE(name) gauges[256u * uint(name) + thread_index() % 256u]

// Of density, as a share. The solver has yet to remove the second.
#define GAUGE_ERROR(error, unsettled)                                                              \
    {                                                                                              \
        atomicAdd(GAUGE(MEASURED), 1u);                                                            \
        atomicMax(GAUGE(WORST_ERROR), floatBitsToUint(max(error, 0.0)) & 0x7fffffffu);             \
        atomicAdd(GAUGE(ERROR), uint(ERROR_UNITS *clamp(error, 0.0, 1.0) + 0.5));                  \
        atomicAdd(GAUGE(UNSETTLED), uint(ERROR_UNITS *clamp(unsettled, 0.0, 1.0) + 0.5));          \
    }
