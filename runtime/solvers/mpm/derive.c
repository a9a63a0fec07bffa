/* The fields that MPM works out through its grid. */
#include "solvers/mpm/mpm.h"
#include "solvers/mpm/step.h"
#include "solvers/mpm/variant.h"

static mpmrt_status smooth_pressure(pool *pool, const buffer *values) {
    passes passes = passes_of(pool);
    passes_choose_variant(&passes);
    extrema extrema;
    kernel *kernel = NULL;
    TRY(extrema_measure(pool->world, 0, &extrema));
    TRY(pool_reserve_nodes(pool, sum_planes(pool->world, &passes.scales), 1));
    TRY(passes_kernel(&passes, "solvers/mpm/particle/smooth_pressure.comp", &kernel));

    /* A node's weights over the 4^d cells that can reach it add up to less than 8. */
    double most_share = 8.0 * pool->counts.crowding * extrema.all.share;
    kernel_bind(kernel, "solver_values", values);
    kernel_set(kernel, "share_scale", 0x1p30 / most_share);
    kernel_set(kernel, "top_pressure", extrema.all.pressure > 0 ? extrema.all.pressure : 1);
    for (int depositing = 1; depositing >= 0; depositing--) {
        kernel_set(kernel, "depositing", depositing);
        kernel_run_groups(kernel, pool_job_count(pool));
    }
    pool->has_sums = true;
    return MPMRT_OK;
}

/* Takes the coming substep as far as the particles' velocities, with a copy of the plan. */
static mpmrt_status probe(passes *passes, plan plan) {
    world *world = passes->world;
    for (;;) {
        step_status status;
        TRY(plan_update(&plan, world));
        TRY(plan_check_fixed_step(&plan, world));
        TRY(passes_begin(passes, &plan, (substeps){plan.dt, 1}, P2G));
        step_p2g(passes, TAKE_SUMS | UPDATE_NODES | CLEAR_SUMS);
        g2p2g_pass(passes, 0, world->time, G2P);
        if (status_read(world, &passes->status, &status)) {
            return MPMRT_OK;
        }
        TRY(plan_retry(&status, &plan, world));
    }
}

static mpmrt_status derive_sorted(const mpm *mpm, pool *pool, derived field, buffer *values) {
    const world *world = pool->world;
    size_t width = field == DERIVED_PRESSURE ? 1 : (size_t)world->settings.dimension;
    TRY(buffer_allocate(values, world->particles.count * width * sizeof(float)));
    if (field == DERIVED_PRESSURE) {
        return smooth_pressure(pool, values);
    }
    passes passes = passes_of(pool);
    passes.accelerations = values;
    passes.unheld_until = mpm->passes.unheld_until;
    mpmrt_status status = probe(&passes, mpm->plan);
    buffer_release(&passes.status);
    return status;
}

/* Between stages the particles are sorted already, and the script's grid must stay as it is. */
mpmrt_status mpm_derive(void *solver, derived field, buffer *values) {
    mpm *mpm = solver;
    if (mpm->world->stage == STAGE_NONE) {
        TRY(pool_sort(&mpm->pool, 0));
        return derive_sorted(mpm, &mpm->pool, field, values);
    }
    pool borrowed = mpm->pool; /* it shares the blocks and jobs, and gets nodes of its own */
    for (int i = GRID_SUMS; i < POOL_BUFFERS; i++) {
        borrowed.buffers[i] = world_buffer(mpm->world, "scratch");
    }
    mpmrt_status status = derive_sorted(mpm, &borrowed, field, values);
    for (int i = GRID_SUMS; i < POOL_BUFFERS; i++) {
        buffer_release(&borrowed.buffers[i]);
    }
    return status;
}
