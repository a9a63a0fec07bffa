/* The plan is the time step and all else that is chosen for the coming substeps. It is made at
 * every PLAN_INTERVAL-th substep, after a retry, and when the script changes the scene. It is never
 * made because a call ends, so results do not depend on how calls are split. */
#pragma once

#include "constitutive/liquids.h"
#include "scene/extrema.h"
#include "step/status.h"

enum { PLAN_INTERVAL = 32 };

/* The margins that retries have added, as exponents of two. They last until the plan lapses. */
typedef struct margins {
    int retries;
    int shorter_step, more_speed, more_mass;
} margins;

/* The units and channels of the grid's sums. solvers/mpm/grid/sums.glsl explains each unit. */
typedef struct scales {
    double mass, volume, velocity, fine;
    double speed_limit, count_limit;
    double strain, least_bulk;
    bool wide, volume_channel;
    bool holds;      /* the shaders can hold the grid */
    liquids liquids; /* a mixture has channels of its own */
} scales;

typedef struct plan {
    uint64_t revision; /* of the scene; 0 if it must be made again */
    int64_t end;       /* the substep at which it lapses */
    extrema extrema;
    margins margins;
    double dt, hold_time;
    int64_t sort_interval;
    bool has_scales;
    scales scales;
} plan;

/* Makes a new plan if one is due. Its scales are chosen later, since they need a sort. */
mpmrt_status plan_update(plan *plan, world *world);

/* Gives the plan its scales. `crowding` is the most particles in one cell. */
void scales_choose(plan *plan, const world *world, uint32_t crowding);

/* A guess at the coming substeps' scales, for which their kernels can be compiled ahead. */
scales scales_expected(plan plan, const world *world, uint32_t crowding);

tally_units units_of(const scales *scales, double dt, double dx);

/* The speed that a particle can be expected to gain, and to reach, before the plan lapses. */
double plan_speed_gain(const plan *plan, const settings *settings);
double plan_top_speed(const plan *plan, const settings *settings);

/* How far ahead of a particle the sort looks to choose its home block, in cells at 1 m/s. */
double plan_lookahead(const plan *plan, const world *world);

/* The most cells that a signal may cross in a substep, at any one particle. */
double courant_limit(const settings *settings);

/* Refuses a fixed step that is too long for the state that the plan was made from. */
mpmrt_status plan_check_fixed_step(const plan *plan, const world *world);

/* Arranges for the substep that failed to be planned again, with wider margins, or gives up. */
mpmrt_status plan_retry(const step_status *status, plan *plan, world *world);

/* Carries a plan to or from a checkpoint, so that a run goes on to the same bits. */
void plan_serialize(codec *codec, plan *plan);
