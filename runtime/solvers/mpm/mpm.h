/* MLS-MPM (Hu et al. 2018). This module divides substeps into segments, each of which ends with a
 * wait for the GPU, and retries those that fail. solvers/mpm/step.c has the substep, and
 * docs/method.md its equations. */
#pragma once

#include "solvers/mpm/passes.h"

typedef struct mpm {
    world *world;
    pool pool;
    passes passes;
    plan plan;
    int64_t sorted_at;  /* the world's substeps at the last sort */
    int64_t untimed;    /* the substeps since the last segment that was timed */
    step_status status; /* of the last segment or stage */
    void *coupling;     /* the state of solvers/mpm_sph, once a material has chosen SPH */
} mpm;

extern const solver_class mpm_class;

/* Finds smoothed pressures or accelerations through the grid. That changes no result. */
mpmrt_status mpm_derive(void *solver, derived field, buffer *values);

/* Halves each particle of a solid that has stretched too far, once, across its longest edge. */
mpmrt_status mpm_split(mpm *mpm);
