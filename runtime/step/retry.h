/* The policy on time steps that all solvers share: how long a step may be, when a failed substep
 * is tried again, and the errors when it is not. */
#pragma once

#include "step/status.h"

enum { MAX_RETRIES = 12 }; /* in a row */

/* The step where nothing limits it, in seconds. */
static const double UNLIMITED_STEP = 0.01;

/* The step in which a particle covers `travel`, once it has accelerated for `count` such steps. */
static inline double step_for_travel(double travel, double speed, double acceleration, int count) {
    return 2 * travel / (speed + sqrt(speed * speed + 4.0 * count * acceleration * travel));
}

static inline bool needs_shorter_step(const step_status *status) {
    return failure_cause(status) >= FAILED_TOO_FAST;
}

/* Adds one to `*retries` if the failed substep is worth another try. Otherwise clears the count and
 * fails, naming the time, the particle and the cause. `can_rescale` says that the solver has a
 * remedy for the causes that a shorter step does not mend. */
mpmrt_status retry_or_give_up(world *world, const step_status *status, bool can_rescale,
                              int *retries);

/* Sets the message for a substep in stages that has failed and will be tried again. */
void retry_explain_staged(world *world, const step_status *status);

/* Fails if the script has fixed dt and `is_stable` is false. The message offers `advised` instead,
 * and `format` says what limits the step. */
mpmrt_status require_stable_step(const world *world, bool is_stable, double advised,
                                 const char *format, ...) PRINTF_LIKE(4);
