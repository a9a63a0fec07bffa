/* Chooses the time step, and holds the scales of the sums. The choice is made at every
 * STRETCH-th substep, after a retry, and when the script changes the scene: never because a call
 * ends, so that results do not depend on how calls are split. */
#pragma once

#include "particles/extrema.h"
#include "solvers/mpm/scales.h"

enum { STRETCH = 32 };

/* What retries have added, in powers of two. It lasts to the end of the stretch. */
typedef struct caution {
    int retries;
    int shorter_step, more_speed, more_mass;
} caution;

typedef struct plan {
    uint64_t revision; /* of the scene; 0 if it must be made again */
    int64_t end;       /* the substep at which it lapses */
    extrema extrema;
    caution caution;
    double dt, hold_time;
    int64_t sort_interval;
    bool has_scales;
    scales scales;
} plan;

/* Makes the plan anew if it is due, all but its scales. */
mpmrt_status plan_update(plan *plan, world *world);

/* What a particle can be expected to gain, and to reach, before the plan lapses. */
double plan_speed_gain(const plan *plan, const settings *settings);
double plan_top_speed(const plan *plan, const settings *settings);

/* How far ahead of a particle its home is chosen, in cells at 1 m/s. */
double plan_sort_lead(const plan *plan, const world *world);

/* The most cells that a signal may cross in a substep, at any one particle. */
double courant_limit(const settings *settings);

/* Refuses a fixed step that is too long for the state that the plan was made from. */
mpmrt_status plan_check_fixed_step(const plan *plan, const world *world);

/* Arranges for the substep that failed to be planned again, with more care, or gives up. */
mpmrt_status plan_retry(const step_status *status, plan *plan, world *world);
