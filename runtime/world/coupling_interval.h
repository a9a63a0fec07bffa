/* The time between two runs of a system that couples to the particles. When it starts, the
 * system leaves each particle an acceleration, which the solver applies inside every substep. */
#pragma once

#include "world/solver.h"

typedef struct coupling_interval {
    double span; /* in seconds; 0 while no interval is under way */
    double elapsed;
} coupling_interval;

/* Whether another substep of `dt` would not fit. */
static inline bool interval_is_over(coupling_interval interval, double dt) {
    return interval.elapsed + dt > interval.span * (1 + 1e-6);
}

/* Whether the system must now catch up with the clock. */
static inline bool interval_is_due(coupling_interval interval, double dt, bool must_sync) {
    return interval.elapsed > 0 && (must_sync || interval_is_over(interval, dt));
}

/* Adds one substep at a time, so that the rounding does not depend on the batches. */
static inline void interval_tick(coupling_interval *interval, substeps taken) {
    for (int64_t substep = 0; interval->span > 0 && substep < taken.count; substep++) {
        interval->elapsed += taken.dt;
    }
}

/* How many of the `next` substeps fit in the interval; at least one. */
static inline int64_t interval_max_substeps(coupling_interval interval, substeps next) {
    int64_t count = 0;
    do {
        interval_tick(&interval, (substeps){next.dt, 1});
    } while (++count < next.count && (interval.span == 0 || !interval_is_over(interval, next.dt)));
    return count;
}

static inline void interval_serialize(codec *codec, coupling_interval *interval) {
    interval->span = codec_number(codec, "turn.span", interval->span);
    interval->elapsed = codec_number(codec, "turn.elapsed", interval->elapsed);
}
