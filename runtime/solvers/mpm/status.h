/* What substeps tell the host: whether they failed, and what they have counted. */
#pragma once

#include "solvers/mpm/plan.h"

/* In the order that they can happen within a substep. */
typedef enum cause {
    FAILED_STRAY,
    FAILED_UNSTABLE,
    FAILED_OVERFLOW,
    FAILED_CROWDED,
    FAILED_FORCE,
    FAILED_TOO_FAST,
    FAILED_NOT_FINITE,
    CAUSES = 8
} cause;

enum { TALLY_BINS = 32 };

/* As in mpm/status.glsl. */
typedef struct step_status {
    uint32_t failure; /* substep * CAUSES + cause, or UINT32_MAX */
    uint32_t culprits[CAUSES];
    uint32_t clamps, removed, speed_caps;
    int64_t tallies[TALLIED_SOURCES][4][TALLY_BINS];
} step_status;

static inline bool has_failed(const step_status *status) {
    return status->failure != UINT32_MAX;
}

/* Units of the tallies per mass count at 1 m/s. */
double tally_scale(const scales *scales, double dt, double dx);

/* Enters substeps that are kept in the world's health and ledger. `falling` is how many of them
 * had gravity. */
void status_enter(const step_status *status, const scales *scales, stretch falling, world *world);

/* Sets the message to the time, the particle and the cause. */
void status_explain(const step_status *status, world *world);

/* Arranges for the substep that failed to be planned again, with more care, or gives up. */
mpmrt_status status_retry(const step_status *status, plan *plan, world *world);
