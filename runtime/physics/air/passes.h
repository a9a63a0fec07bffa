/* What the air's passes share: their scratch buffers, and how they are dispatched. */
#pragma once

#include "numerics/poisson.h"
#include "physics/air/air.h"

enum {
    AIR_WORK,
    AIR_EXTREMA,
    AIR_SUMS,
    AIR_HEATERS,
    AIR_PARENTS,
    AIR_REGIONS,
    AIR_BODIES,
    AIR_LOADS,
    AIR_BUFFERS
};

/* The state of the air's system. No result depends on what it keeps between steps. */
typedef struct air_flow {
    system_state base;
    buffer buffers[AIR_BUFFERS];
    poisson poisson;
    struct air_bodies *bodies; /* NULL until there is a collider */
    int64_t labelled_air;      /* 1 + the serial of the air whose regions are labelled, or 0 */
    bool has_sealed_air, has_warned;
} air_flow;

bool air_is_open(const air *air);

/* The unit of a region's summed divergence, in 1/s. Air crosses few cells in any one step. */
static inline double outflow_unit(double seconds) {
    return 0x1p-32 * fmin(1e-4 / seconds, 1);
}

void air_request_kernels(const system_state *system);
mpmrt_status air_kernel(air_flow *flow, const char *path, kernel **found);

/* These run a thread for each cell, for a step of `seconds`. */
void air_run(const air_flow *flow, kernel *kernel, double seconds);
mpmrt_status air_pass(air_flow *flow, const char *path, double seconds);
