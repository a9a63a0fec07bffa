#include "solvers/mpm/mpm.h"

#include <stdlib.h>

#include "sim/clock.h"
#include "solvers/mpm/passes.h"

enum { MAX_RETRIES = 12 /* in one stretch */ };

typedef struct mpm {
    world *world;
    pool pool;
    passes passes;
    plan plan;
} mpm;

static mpmrt_status mpm_create(world *world, void **solver) {
    mpm *mpm = calloc(1, sizeof *mpm);
    if (!mpm) {
        return OUT_OF_MEMORY(world->errors);
    }
    mpm->world = world;
    pool_init(&mpm->pool, world);
    mpm->passes = (passes){&mpm->pool, buffer_named(world->gpu, &world->memory, "scratch")};
    *solver = mpm;
    return MPMRT_OK;
}

static void mpm_free(void *solver) {
    mpm *mpm = solver;
    pool_free(&mpm->pool);
    buffer_release(&mpm->passes.status);
    free(mpm);
}

static mpmrt_status mpm_plan(void *solver, stretch *next) {
    mpm *mpm = solver;
    TRY(plan_update(&mpm->plan, mpm->world));
    *next = (stretch){mpm->plan.dt, mpm->plan.end - mpm->world->steps};
    return MPMRT_OK;
}

/* ---- A segment: the substeps between two sorts ----------------------------------------------- */

/* Nothing is read back in here. One substep in the middle is timed for all. */
static void dispatch_substeps(mpm *mpm, stretch *segment) {
    timer *timer = &mpm->world->timer;
    timer_mark(timer, "particles", 1);
    pass_particles(&mpm->passes, -1, false, true);
    timer_pause(timer);
    int64_t timed = (segment->count - 1) / 2;
    for (int64_t substep = 0; substep < segment->count; substep++) {
        if (atomic_load(&mpm->world->host->interrupted)) {
            segment->count = substep + 1;
        }
        double weight = substep == timed ? (double)segment->count : 0;
        timer_mark(timer, "grid", weight);
        pass_grid(&mpm->passes);
        timer_mark(timer, "particles", weight);
        pass_particles(&mpm->passes, substep, true, substep + 1 < segment->count);
    }
    timer_pause(timer);
}

static mpmrt_status keep_segment(mpm *mpm, stretch segment, const step_status *status) {
    world *world = mpm->world;
    clock_tick(world, segment);
    world->health.clamps += status->clamps;
    world->health.removed += status->removed;
    return status->removed ? pool_sort(&mpm->pool) : MPMRT_OK;
}

/* Keeps the whole segment or, if a substep fails, none of it. */
static mpmrt_status try_segment(mpm *mpm, stretch segment, step_status *status) {
    world *world = mpm->world;
    *status = (step_status){.failure = UINT32_MAX};
    if (world->particles.count == 0) {
        return keep_segment(mpm, segment, status);
    }
    TRY(pool_sort(&mpm->pool));
    if (!mpm->plan.has_scales) {
        plan_choose_scales(&mpm->plan, world, mpm->pool.counts.crowding);
    }
    TRY(passes_prepare(&mpm->passes, &mpm->plan.scales, segment.dt));
    dispatch_substeps(mpm, &segment);
    *status = passes_status(&mpm->passes);
    timer_collect(&world->timer);
    if (status->failure == UINT32_MAX) {
        return keep_segment(mpm, segment, status);
    }
    particles_swap(&world->particles);
    buffer_clear(&mpm->pool.buffers[GRID_SUMS]);
    return MPMRT_OK;
}

/* ---- Failures -------------------------------------------------------------------------------- */

static mpmrt_status give_up(mpm *mpm, cause cause, uint32_t id) {
    static const char *const reasons[] = {
        [FAILED_STRAY] = "is outside the grid",
        [FAILED_UNSTABLE] = "carries a wave too fast for the time step",
        [FAILED_OVERFLOW] = "has a momentum or stress that overflows the grid's sums",
        [FAILED_CROWDED] = "is where the mass overflows the grid's sums",
        [FAILED_TOO_FAST] = "is too fast for the time step",
        [FAILED_NOT_FINITE] = "has a stress that is NaN or infinite",
    };
    world *world = mpm->world;
    errors_set(world->errors, "at t = %.9g s, particle %u %s", world->time, id, reasons[cause]);
    if (isnan(world->settings.dt)) {
        errors_append(world->errors, ", after %d retries", mpm->plan.caution.retries);
    } else {
        errors_append(world->errors, "; dt = %g s may be unstable: shorten it, or leave it out",
                      world->settings.dt);
    }
    errors_append(world->errors, ". The state before that substep is kept");
    mpm->plan = (plan){0};
    return MPMRT_ERROR_SIMULATION;
}

/* The world is at the substep that failed. Arranges for it to be planned again, with more care. */
static mpmrt_status retry(mpm *mpm, cause cause, uint32_t id) {
    world *world = mpm->world;
    caution *caution = &mpm->plan.caution;
    bool needs_shorter_step = cause >= FAILED_TOO_FAST;
    if (caution->retries == MAX_RETRIES || (needs_shorter_step && !isnan(world->settings.dt))) {
        return give_up(mpm, cause, id);
    }
    caution->retries++;
    caution->shorter_step += needs_shorter_step;
    caution->more_speed += cause == FAILED_OVERFLOW;
    caution->more_mass += cause == FAILED_CROWDED;
    mpm->plan.revision = 0;
    world->health.retries++;
    return MPMRT_OK;
}

/* Takes the substeps before the one that failed again: they give the same bits. */
static mpmrt_status recover(mpm *mpm, double dt, step_status status) {
    step_status redone = status;
    while (redone.failure != UINT32_MAX) {
        status = redone;
        redone.failure = UINT32_MAX;
        if (status.failure >= CAUSES) {
            TRY(try_segment(mpm, (stretch){dt, status.failure / CAUSES}, &redone));
        }
    }
    cause cause = status.failure % CAUSES;
    if (cause == FAILED_STRAY && status.failure >= CAUSES) { /* the next sort mends that */
        mpm->plan.sort_interval = status.failure / CAUSES;
        return MPMRT_OK;
    }
    return retry(mpm, cause, status.culprits[cause]);
}

static mpmrt_status mpm_run(void *solver, stretch stretch) {
    mpm *mpm = solver;
    world *world = mpm->world;
    plan *plan = &mpm->plan;
    TRY(plan_check_fixed_step(plan, world));
    int64_t last = world->steps + stretch.count;
    while (world->steps < last && plan->revision && !atomic_load(&world->host->interrupted)) {
        int64_t left = last - world->steps;
        int64_t segments = (left + plan->sort_interval - 1) / plan->sort_interval;
        step_status status;
        stretch.count = (left + segments - 1) / segments;
        TRY(try_segment(mpm, stretch, &status));
        if (status.failure != UINT32_MAX) {
            TRY(recover(mpm, stretch.dt, status));
        }
    }
    return gpu_check(world->gpu);
}

static mpmrt_status mpm_smooth_pressure(void *solver, const buffer **values) {
    mpm *mpm = solver;
    *values = &mpm->pool.buffers[PARTICLE_RANKS];
    return smooth_pressure(&mpm->pool);
}

const solver_class mpm_class = {mpm_create, mpm_free, mpm_plan, mpm_run, mpm_smooth_pressure};
