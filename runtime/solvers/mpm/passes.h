/* The two passes of a substep, on particles that have just been sorted. */
#pragma once

#include "solvers/mpm/plan.h"
#include "solvers/mpm/pool.h"

/* In the order that they can happen within a substep. */
typedef enum cause {
    FAILED_STRAY,
    FAILED_UNSTABLE,
    FAILED_OVERFLOW,
    FAILED_CROWDED,
    FAILED_TOO_FAST,
    FAILED_NOT_FINITE,
    CAUSES = 8
} cause;

/* As in mpm/status.glsl. */
typedef struct step_status {
    uint32_t failure; /* substep * CAUSES + cause, or UINT32_MAX */
    uint32_t clamps, removed;
    uint32_t culprits[CAUSES];
} step_status;

typedef struct passes {
    pool *pool;
    buffer status;
    kernel *particles, *grid;
} passes;

/* Gets both passes ready for substeps of `dt`, and clears the status. */
mpmrt_status passes_prepare(passes *passes, const scales *scales, double dt);

/* Ends `substep`, if gathering, and begins the next, if scattering. */
void pass_particles(const passes *passes, int64_t substep, bool gathering, bool scattering);
void pass_grid(const passes *passes);

/* Waits for the GPU. */
step_status passes_status(const passes *passes);

/* Leaves each particle's smoothed pressure in the pool's PARTICLE_RANKS. */
mpmrt_status smooth_pressure(pool *pool);
