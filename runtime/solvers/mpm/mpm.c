#include "solvers/mpm/mpm.h"

#include <stdlib.h>

#include "constitutive/stiffness.h"
#include "solvers/mpm/derive.h"
#include "solvers/mpm/passes.h"
#include "solvers/mpm/saved_plan.h"
#include "solvers/mpm/split.h"
#include "step/clock.h"

typedef struct mpm {
    world *world;
    pool pool;
    passes passes;
    plan plan;
    step_status status; /* of the last segment or stage */
} mpm;

static mpmrt_status mpm_create(world *world, void **solver) {
    mpm *mpm = calloc(1, sizeof *mpm);
    if (!mpm) {
        return OUT_OF_MEMORY(world->errors);
    }
    mpm->world = world;
    pool_init(&mpm->pool, world);
    mpm->passes = passes_of(&mpm->pool);
    *solver = mpm;
    return MPMRT_OK;
}

static void mpm_free(void *solver) {
    mpm *mpm = solver;
    pool_free(&mpm->pool);
    buffer_release(&mpm->passes.status);
    free(mpm);
}

static mpmrt_status mpm_plan(void *solver, substeps *next) {
    mpm *mpm = solver;
    TRY(plan_update(&mpm->plan, mpm->world));
    *next = (substeps){mpm->plan.dt, mpm->plan.end - mpm->world->steps};
    return MPMRT_OK;
}

/* Particles split only at the substeps where a plan is due anyway, so that no call and no tuning
 * can change when. */
static mpmrt_status mpm_adapt(void *solver) {
    enum {
        MOST_ROUNDS = 16
    }; /* more than the halvings that solvers/mpm/split.comp allows a particle */
    mpm *mpm = solver;
    world *world = mpm->world;
    TRY(plan_update(&mpm->plan, world));
    int rounds = world->steps % STRETCH == 0 ? MOST_ROUNDS : 0;
    while (rounds-- > 0 && mpm->plan.extrema.all.stretch > 1) {
        TRY(split_particles(world, &mpm->pool.scanner));
        TRY(plan_update(&mpm->plan, world));
    }
    return materials_follow_loads(world, &mpm->plan.extrema);
}

static bool is_empty(const mpm *mpm) {
    return mpm->world->particles.count == 0;
}

static mpmrt_status begin(mpm *mpm, substeps segment, unsigned parts) {
    TRY(pool_sort(&mpm->pool, plan_sort_lead(&mpm->plan, mpm->world)));
    return passes_begin(&mpm->passes, &mpm->plan, segment, parts);
}

/* Gives whether the passes since `begin` have succeeded. */
static bool collect(mpm *mpm) {
    timer_pause(&mpm->world->timer);
    passes_status(&mpm->passes, &mpm->status);
    timer_collect(&mpm->world->timer);
    return !has_failed(&mpm->status);
}

static mpmrt_status keep(mpm *mpm, substeps taken, int64_t with_gravity) {
    TRY(colliders_keep(mpm->world, taken));
    tally_units units = units_of(&mpm->passes.scales, taken.dt, mpm->world->settings.dx);
    status_enter(&mpm->status, units, (substeps){taken.dt, with_gravity}, mpm->world);
    clock_tick(mpm->world, taken);
    mpmrt_status status = taken.count > 0 ? passes_keep_hold(&mpm->passes, taken.count) : MPMRT_OK;
    TRY(mpm->status.removed ? pool_sort(&mpm->pool, 0) : MPMRT_OK);
    return status;
}

/* The world is at the substep that failed. */
static mpmrt_status retry(mpm *mpm, const step_status *failed) {
    TRY(plan_retry(failed, &mpm->plan, mpm->world));
    mpm->world->health.retries++;
    return MPMRT_OK;
}

/* ---- A segment: the substeps between two sorts ----------------------------------------------- */

static void dispatch_grid(mpm *mpm, int64_t substep, double weight, bool is_last) {
    timer *timer = &mpm->world->timer;
    if (mpm->passes.contact) {
        timer_mark(timer, "colliders", weight);
        pass_contact(&mpm->passes, substep, COMMIT | SCATTER);
    }
    timer_mark(timer, "grid", weight);
    pass_grid(&mpm->passes, substep, TAKE | UPDATE | CLEAR);
    if (mpm->passes.contact) {
        timer_mark(timer, "colliders", weight);
        colliders_move(mpm->world, substep);
        if (!is_last) {
            pass_sides(&mpm->passes, substep + 1);
        }
    }
}

/* Nothing is read back in here. One substep in the middle is timed for all, so it must not be one
 * of the few that shift liquids. */
static void dispatch_substeps(mpm *mpm, substeps *segment) {
    timer *timer = &mpm->world->timer;
    double time = mpm->world->time;
    colliders_prepare(mpm->world, segment->dt, passes_impulse_unit(&mpm->passes));
    timer_mark(timer, "particles", 1);
    pass_sides(&mpm->passes, 0);
    pass_particles(&mpm->passes, -1, time, COMMIT | SCATTER);
    timer_pause(timer);
    int64_t timed = (segment->count - 1) / 2;
    timed += segment->count > 1 && mpm->passes.steps[timed].shifted > 0;
    for (int64_t substep = 0; substep < segment->count; substep++) {
        if (atomic_load(&mpm->world->host->interrupted)) {
            segment->count = substep + 1;
        }
        double weight = substep == timed ? (double)segment->count : 0;
        unsigned of_next = substep + 1 < segment->count ? COMMIT | SCATTER : 0;
        time += segment->dt;
        dispatch_grid(mpm, substep, weight, !of_next);
        timer_mark(timer, "particles", weight);
        pass_particles(&mpm->passes, substep, time, GATHER | ADVECT | of_next);
    }
}

/* Keeps the whole segment or, if a substep fails, none of it. */
static mpmrt_status try_segment(mpm *mpm, substeps segment) {
    if (is_empty(mpm)) {
        mpm->status.failure = UINT32_MAX;
        return clock_run_empty(mpm->world, segment);
    }
    TRY(begin(mpm, segment, COMMIT | SCATTER));
    dispatch_substeps(mpm, &segment);
    if (collect(mpm)) {
        return keep(mpm, segment, segment.count);
    }
    particles_swap(&mpm->world->particles);
    mpm->pool.has_sums = true;
    return MPMRT_OK;
}

/* Takes the substeps before the one that failed again: they give the same bits. */
static mpmrt_status recover(mpm *mpm, double dt) {
    step_status failed;
    do {
        failed = mpm->status;
        TRY(failed.failure >= CAUSES ? try_segment(mpm, (substeps){dt, failed.failure / CAUSES})
                                     : MPMRT_OK);
    } while (failed.failure >= CAUSES && has_failed(&mpm->status));
    if (failed.failure % CAUSES == FAILED_STRAY && failed.failure >= CAUSES) {
        mpm->plan.sort_interval = failed.failure / CAUSES; /* the next sort mends it */
        return MPMRT_OK;
    }
    return retry(mpm, &failed);
}

static mpmrt_status mpm_run(void *solver, substeps substeps) {
    mpm *mpm = solver;
    world *world = mpm->world;
    plan *plan = &mpm->plan;
    TRY(plan_check_fixed_step(plan, world));
    int64_t last = world->steps + substeps.count;
    while (world->steps < last && plan->revision && !atomic_load(&world->host->interrupted)) {
        int64_t left = last - world->steps;
        int64_t segments = (left + plan->sort_interval - 1) / plan->sort_interval;
        substeps.count = (left + segments - 1) / segments;
        TRY(try_segment(mpm, substeps));
        TRY(has_failed(&mpm->status) ? recover(mpm, substeps.dt) : MPMRT_OK);
    }
    return gpu_check(world->gpu);
}

/* ---- A substep in stages --------------------------------------------------------------------- */

/* It changes no particle, so the grid can be dropped at any stage. */
static mpmrt_status mpm_scatter(void *solver, double dt) {
    mpm *mpm = solver;
    world *world = mpm->world;
    world->stage = STAGE_NONE;
    mpm->passes.dt = dt;
    TRY(plan_check_fixed_step(&mpm->plan, world));
    if (!is_empty(mpm)) {
        TRY(begin(mpm, (substeps){dt, 1}, SCATTER));
        timer_mark(&world->timer, "particles", 1);
        pass_sides(&mpm->passes, 0);
        pass_particles(&mpm->passes, -1, world->time, SCATTER);
        pass_contact(&mpm->passes, 0, SCATTER);
        timer_mark(&world->timer, "grid", 1);
        pass_grid(&mpm->passes, 0, TAKE);
        mpm->pool.has_sums = true;
        if (!collect(mpm)) {
            return retry(mpm, &mpm->status);
        }
        TRY(colliders_hold(world));
    }
    world->stage = STAGE_SCATTERED;
    return MPMRT_OK;
}

static mpmrt_status mpm_update_grid(void *solver) {
    mpm *mpm = solver;
    if (!is_empty(mpm)) {
        TRY(passes_resume(&mpm->passes));
        pass_grid(&mpm->passes, 0, UPDATE);
    }
    mpm->world->stage = STAGE_UPDATED;
    return MPMRT_OK;
}

static mpmrt_status mpm_gather(void *solver, bool advecting) {
    mpm *mpm = solver;
    world *world = mpm->world;
    substeps taken = {mpm->passes.dt, advecting};
    bool had_gravity = world->stage == STAGE_UPDATED;
    world->stage = STAGE_NONE;
    if (is_empty(mpm)) {
        return try_segment(mpm, taken);
    }
    TRY(particles_back_up(&world->particles));
    TRY(colliders_load(world, (substeps){taken.dt, 1}, true));
    TRY(advecting ? pass_near(&mpm->passes, COMMIT) : MPMRT_OK);
    TRY(passes_resume(&mpm->passes));
    colliders_prepare(world, advecting ? taken.dt : 0, passes_impulse_unit(&mpm->passes));
    timer_mark(&world->timer, "particles", 1);
    if (advecting) {
        pass_particles(&mpm->passes, -1, world->time, COMMIT);
        pass_contact(&mpm->passes, 0, COMMIT);
    }
    colliders_move(world, 0);
    pass_particles(&mpm->passes, 0, world->time, advecting ? GATHER | ADVECT : GATHER);
    if (!collect(mpm)) {
        particles_swap(&world->particles);
        TRY(retry(mpm, &mpm->status));
        status_explain_staged(&mpm->status, world);
        return MPMRT_OK;
    }
    if (!advecting) {
        world_end_hold(world);
        world_touch(world);
    }
    return keep(mpm, taken, had_gravity);
}

static mpmrt_status mpm_export_nodes(void *solver, buffer *rows, size_t *count) {
    mpm *mpm = solver;
    *count = is_empty(mpm) ? 0 : pool_node_count(&mpm->pool);
    TRY(buffer_allocate(rows, *count * sizeof(node_row)));
    return *count > 0 ? pass_nodes(&mpm->passes, rows, false) : MPMRT_OK;
}

static mpmrt_status mpm_import_nodes(void *solver, const buffer *rows) {
    return pass_nodes(&((mpm *)solver)->passes, rows, true);
}

/* ---- Other calls ----------------------------------------------------------------------------- */

static mpmrt_status mpm_compact(void *solver) {
    return pool_sort(&((mpm *)solver)->pool, 0);
}

static mpmrt_status mpm_derive(void *solver, derived field, buffer *values) {
    mpm *mpm = solver;
    return derive(&mpm->pool, &mpm->plan, field, values);
}

/* A plan that has lapsed is as good as none. */
static void mpm_save_plan(const void *solver, void *saved_plan) {
    const mpm *mpm = solver;
    bool has_lapsed = mpm->plan.revision && mpm->plan.revision != mpm->world->revision;
    *(plan *)saved_plan = has_lapsed ? (plan){0} : mpm->plan;
}

static void mpm_restore_plan(void *solver, const void *saved_plan) {
    mpm *mpm = solver;
    mpm->plan = saved_plan ? *(const plan *)saved_plan : (plan){0};
    mpm->plan.revision = mpm->plan.revision ? mpm->world->revision : 0;
}

const solver_class mpm_class = {
    .create = mpm_create,
    .free = mpm_free,
    .adapt = mpm_adapt,
    .plan = mpm_plan,
    .run = mpm_run,
    .scatter = mpm_scatter,
    .update_grid = mpm_update_grid,
    .gather = mpm_gather,
    .export_nodes = mpm_export_nodes,
    .import_nodes = mpm_import_nodes,
    .compact = mpm_compact,
    .derive = mpm_derive,
    .smooths_pressure = true,
    .plan_size = sizeof(plan),
    .save_plan = mpm_save_plan,
    .restore_plan = mpm_restore_plan,
    .serialize_plan = plan_serialize,
};
