#include "solvers/mpm/mpm.h"

#include <stdlib.h>

#include "rigid/collider_table.h"
#include "scene/materials/stiffness.h"
#include "scene/script_kernel_fusion.h"
#include "solvers/mpm/step.h"
#include "step/clock.h"
#include "step/retry.h"

static mpmrt_status mpm_create(world *world, const void *method, void **solver) {
    (void)method;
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

/* Particles split only where a plan is due anyway, so that no call or tuning can change when. */
static mpmrt_status mpm_adapt(void *solver) {
    const int MAX_ROUNDS = 16; /* more than the halvings that a particle is allowed */
    mpm *mpm = solver;
    world *world = mpm->world;
    TRY(plan_update(&mpm->plan, world));
    int rounds = world->steps % PLAN_INTERVAL == 0 ? MAX_ROUNDS : 0;
    while (rounds-- > 0 && mpm->plan.extrema.all.stretch > 1) {
        TRY(mpm_split(mpm));
        TRY(plan_update(&mpm->plan, world));
    }
    return materials_follow_loads(world, &mpm->plan.extrema);
}

static bool is_empty(const mpm *mpm) {
    return mpm->world->particles.count == 0;
}

/* An empty world has no passes, and its first particles will change its shaders. */
static void mpm_request_kernels(const void *solver) {
    const mpm *mpm = solver;
    if (is_empty(mpm)) {
        return;
    }
    scales scales = scales_expected(mpm->plan, mpm->world, mpm->pool.counts.crowding);
    world_request(mpm->world, "scene/extrema.comp", "");
    passes_request(mpm->world, &scales);
    pool_request(mpm->world);
}

/* Whether the last sort has left the particles room for `count` more substeps. A new plan needs a
 * new sort for its scales, and another variant of the shaders may lay the nodes out anew. */
static bool is_sorted_for(const mpm *mpm, int64_t count) {
    const world *world = mpm->world;
    return mpm->pool.has_velocities && mpm->plan.has_scales &&
           world->steps + count <= mpm->sorted_at + mpm->plan.sort_interval &&
           passes_suit_scene(&mpm->passes);
}

static mpmrt_status sort(mpm *mpm) {
    mpm->sorted_at = mpm->world->steps;
    return pool_sort(&mpm->pool, plan_lookahead(&mpm->plan, mpm->world));
}

/* Timing a short segment would take a good part of its time, so one stands for several. */
static double timer_weight(mpm *mpm, int64_t count, bool has_sorted) {
    mpm->untimed += count;
    if (!has_sorted && mpm->untimed < PLAN_INTERVAL / 2) {
        return 0;
    }
    double weight = (double)mpm->untimed / (double)count;
    mpm->untimed = 0;
    return weight;
}

static bool has_succeeded(mpm *mpm) {
    return status_read(mpm->world, &mpm->passes.status, &mpm->status);
}

/* Pauses the holds until a whole plan has passed in which no kernel has pushed a particle. Segments
 * end where plans do, so this does not depend on how the substeps are divided. */
static void pause_holds(mpm *mpm) {
    world_end_hold(mpm->world);
    mpm->passes.unheld_until = ((mpm->world->steps - 1) / PLAN_INTERVAL + 2) * PLAN_INTERVAL;
}

/* Records substeps that have succeeded, `with_gravity` of them with gravity, and moves the clock.
 */
static mpmrt_status commit(mpm *mpm, substeps taken, int64_t with_gravity) {
    TRY(colliders_keep(mpm->world, taken));
    tally_units units = units_of(&mpm->passes.scales, taken.dt, mpm->world->settings.dx);
    status_record(&mpm->status, units, (substeps){taken.dt, with_gravity}, mpm->world);
    clock_tick(mpm->world, taken);
    mpmrt_status status = taken.count > 0 ? passes_keep_hold(&mpm->passes, taken.count) : MPMRT_OK;
    if (mpm->status.kernels_pushed) {
        pause_holds(mpm);
        mpm->pool.has_velocities = false; /* it may have moved a particle anywhere */
        mpm->plan.margins.retries = 0;    /* a kernel may outrun any number of plans */
    }
    TRY(mpm->status.removed ? pool_sort(&mpm->pool, 0) : MPMRT_OK);
    return status;
}

/* The ranks to skip when a substep is taken again, if a kernel has failed after its end; else 0. */
static int ranks_from(kernel_fault fault) {
    return fault.kernel && fault.kernel->scope == OVER_PARTICLES ? MAX_FUSED - fault.rank : 0;
}

/* A kernel's fault is an error. For any other, the world must be at the start of the substep. */
static mpmrt_status retry(mpm *mpm, const step_status *failed) {
    kernel_fault fault = fused_fault(mpm->world, failed);
    TRY(fault.kernel ? script_kernel_blame(fault.kernel, fault.culprits) : MPMRT_OK);
    TRY(plan_retry(failed, &mpm->plan, mpm->world));
    mpm->world->health.retries++;
    return MPMRT_OK;
}

/* ---- A segment: the substeps between two waits ----------------------------------------------- */

/* Keeps the whole segment or, if a substep fails, none of it. The sort, or else a copy, leaves the
 * previous state in the spare buffers, so particles_swap rolls it back. */
static mpmrt_status try_segment(mpm *mpm, substeps segment) {
    if (is_empty(mpm)) {
        mpm->status.failure = UINT32_MAX;
        return clock_run_empty(mpm->world, segment);
    }
    bool sorts = !is_sorted_for(mpm, segment.count);
    TRY(sorts ? sort(mpm) : world_back_up(mpm->world));
    mpm->passes.timer_weight = timer_weight(mpm, segment.count, sorts);
    TRY(passes_begin(&mpm->passes, &mpm->plan, segment, COMMIT | P2G));
    step_segment(&mpm->passes, &segment);
    mpm->pool.has_velocities = has_succeeded(mpm);
    if (mpm->pool.has_velocities) {
        return commit(mpm, segment, segment.count);
    }
    particles_swap(&mpm->world->particles);
    mpm->pool.has_sums = true;
    return MPMRT_OK;
}

/* Replays the substeps before the one that failed, which give the same bits, and then replans.
 * If a kernel over particles has failed, its substep is replayed too, as far as that kernel. */
static mpmrt_status recover(mpm *mpm, double dt) {
    step_status failed;
    int64_t good = 0;
    bool could_hold = mpm->passes.may_hold;
    bool is_kernels = false;
    int64_t sort_age = 0;
    do {
        failed = mpm->status;
        kernel_fault fault = fused_fault(mpm->world, &failed);
        is_kernels = fault.kernel;
        mpm->passes.skipped_ranks = ranks_from(fault);
        good = failed.failure / CAUSES + (mpm->passes.skipped_ranks > 0);
        sort_age = mpm->world->steps + good - mpm->sorted_at;
        mpmrt_status status = good > 0 ? try_segment(mpm, (substeps){dt, good}) : MPMRT_OK;
        mpm->passes.skipped_ranks = 0;
        TRY(status);
    } while (good > 0 && has_failed(&mpm->status));
    if (good > 0 && could_hold && mpm->status.kernels_pushed && !is_kernels) {
        return MPMRT_OK; /* the segment had to end only so that the holds could pause */
    }
    if (failure_cause(&failed) == FAILED_STRAY && sort_age > 0) {
        /* A particle has left its tile, so sorting sooner is enough. */
        mpm->pool.has_velocities = false;
        mpm->plan.sort_interval = sort_age;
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

/* This stage changes no particle, so the grid can be dropped at any stage. */
static mpmrt_status mpm_scatter(void *solver, double dt) {
    mpm *mpm = solver;
    world *world = mpm->world;
    world->stage = STAGE_NONE;
    mpm->passes.dt = dt;
    TRY(plan_check_fixed_step(&mpm->plan, world));
    if (!is_empty(mpm)) {
        TRY(sort(mpm));
        mpm->passes.timer_weight = 1;
        TRY(passes_begin(&mpm->passes, &mpm->plan, (substeps){dt, 1}, P2G));
        step_p2g(&mpm->passes, TAKE_SUMS);
        mpm->pool.has_sums = true;
        if (!has_succeeded(mpm)) {
            return retry(mpm, &mpm->status);
        }
        TRY(colliders_hold(world));
    }
    world->stage = STAGE_SCATTERED;
    return MPMRT_OK;
}

static mpmrt_status mpm_update_grid(void *solver) {
    mpm *mpm = solver;
    passes_choose_variant(&mpm->passes);
    TRY(passes_resume(&mpm->passes));
    mpm->passes.timer_weight = 0;
    grid_pass(&mpm->passes, 0, mpm->world->time, UPDATE_NODES);
    if (fused_count(mpm->world, OVER_NODES) == 0 || has_succeeded(mpm)) {
        return MPMRT_OK;
    }
    mpm->world->stage = STAGE_NONE; /* the kernel has changed some nodes */
    return retry(mpm, &mpm->status);
}

/* Leaves the particles as they were unless it succeeds. */
static mpmrt_status try_gather(mpm *mpm, bool advecting) {
    world *world = mpm->world;
    TRY(world_back_up(world));
    TRY(colliders_load(world, (substeps){mpm->passes.dt, 1}, true));
    passes_choose_variant(&mpm->passes);
    TRY(advecting ? passes_list_visits(&mpm->passes, COMMIT) : MPMRT_OK);
    TRY(passes_resume(&mpm->passes));
    mpm->passes.timer_weight = 1;
    step_g2p(&mpm->passes, advecting);
    if (!has_succeeded(mpm)) {
        particles_swap(&world->particles);
    }
    return MPMRT_OK;
}

/* Gathers, and if a kernel fails, gathers again as far as that kernel. `first` takes the status of
 * the first try. */
static mpmrt_status gather_until_fault(mpm *mpm, bool advecting, step_status *first) {
    step_status before = {0};
    if (fused_count(mpm->world, OVER_PARTICLES) > 0) {
        status_read(mpm->world, &mpm->passes.status, &before);
    }
    TRY(try_gather(mpm, advecting));
    *first = mpm->status;
    mpm->passes.skipped_ranks = ranks_from(fused_fault(mpm->world, first));
    if (mpm->passes.skipped_ranks == 0) {
        return MPMRT_OK;
    }
    buffer_write(&mpm->passes.status, 0, sizeof before, &before);
    mpmrt_status status = try_gather(mpm, advecting);
    mpm->passes.skipped_ranks = 0;
    return status;
}

static mpmrt_status mpm_gather(void *solver, bool advecting) {
    mpm *mpm = solver;
    world *world = mpm->world;
    substeps taken = {mpm->passes.dt, advecting};
    bool had_gravity = world->stage == STAGE_UPDATED;
    step_status first;
    world->stage = STAGE_NONE;
    if (is_empty(mpm)) {
        return try_segment(mpm, taken);
    }
    TRY(gather_until_fault(mpm, advecting, &first));
    if (has_failed(&mpm->status)) {
        TRY(retry(mpm, &mpm->status));
        retry_explain_staged(world, &mpm->status);
        return MPMRT_OK;
    }
    if (!advecting) {
        world_end_hold(world);
        world_touch(world);
    }
    TRY(commit(mpm, taken, had_gravity));
    return has_failed(&first) ? retry(mpm, &first) : MPMRT_OK;
}

static mpmrt_status copy_nodes(const mpm *mpm, const buffer *rows, bool importing) {
    size_t count = pool_slot_count(&mpm->pool) * BLOCK_NODES;
    kernel *kernel = NULL;
    TRY(passes_kernel(&mpm->passes, "solvers/mpm/grid/node_rows.comp", &kernel));
    kernel_bind(kernel, "node_rows", rows);
    kernel_set(kernel, "node_count", (double)count);
    kernel_set(kernel, "importing", importing);
    kernel_run(kernel, count);
    return MPMRT_OK;
}

static mpmrt_status mpm_export_nodes(void *solver, buffer *rows, size_t *count) {
    mpm *mpm = solver;
    *count = is_empty(mpm) ? 0 : pool_slot_count(&mpm->pool) * BLOCK_NODES;
    TRY(buffer_allocate(rows, *count * sizeof(node_row)));
    return *count > 0 ? copy_nodes(mpm, rows, false) : MPMRT_OK;
}

static mpmrt_status mpm_import_nodes(void *solver, const buffer *rows) {
    return copy_nodes(solver, rows, true);
}

/* ---- Other calls ----------------------------------------------------------------------------- */

static mpmrt_status mpm_compact(void *solver) {
    return pool_sort(&((mpm *)solver)->pool, 0);
}

/* A plan that a change of the scene has made void is saved as none. */
static void mpm_serialize(void *solver, codec *codec) {
    mpm *mpm = solver;
    bool has_lapsed = mpm->plan.revision && mpm->plan.revision != mpm->world->revision;
    plan saved = codec_is_writing(codec) && !has_lapsed ? mpm->plan : (plan){0};
    plan_serialize(codec, &saved);
    int64_t *until = &mpm->passes.unheld_until;
    if (codec_is_writing(codec) ? *until > mpm->world->steps : codec_has(codec, "unheld_until")) {
        *until = codec_count(codec, "unheld_until", *until, CODEC_MOST);
    } else if (codec->mode == CODEC_LOAD) {
        *until = 0;
    }
    if (codec->mode == CODEC_LOAD) {
        mpm->pool.has_velocities = false;
        mpm->plan = codec->has_other_parts ? (plan){0} : saved;
        mpm->plan.revision = mpm->plan.revision ? mpm->world->revision : 0;
    }
}

const solver_class mpm_class = {
    .create = mpm_create,
    .free = mpm_free,
    .request_kernels = mpm_request_kernels,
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
    .serialize = mpm_serialize,
};
