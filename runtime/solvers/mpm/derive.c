#include "solvers/mpm/derive.h"

#include "solvers/mpm/passes.h"

/* Takes the coming substep as far as the particles' velocities, with a plan of its own. */
static mpmrt_status probe(passes *passes, plan plan) {
    pool *pool = passes->pool;
    world *world = pool->world;
    for (;;) {
        step_status status;
        TRY(plan_update(&plan, world));
        TRY(plan_check_fixed_step(&plan, world));
        TRY(passes_begin(passes, &plan, (substeps){plan.dt, 1}, SCATTER));
        pass_sides(passes, 0);
        pass_particles(passes, -1, world->time, SCATTER);
        pass_contact(passes, 0, SCATTER);
        pass_grid(passes, 0, TAKE | UPDATE | CLEAR);
        pass_particles(passes, 0, world->time, GATHER);
        passes_status(passes, &status);
        if (!has_failed(&status)) {
            return MPMRT_OK;
        }
        TRY(plan_retry(&status, &plan, world));
    }
}

static mpmrt_status derive_sorted(pool *pool, const plan *plan, derived field, buffer *values) {
    const world *world = pool->world;
    size_t width = field == DERIVED_PRESSURE ? 1 : (size_t)world->settings.dimension;
    TRY(buffer_allocate(values, world->particles.count * width * sizeof(float)));
    if (field == DERIVED_PRESSURE) {
        return smooth_pressure(pool, values);
    }
    passes passes = passes_of(pool);
    passes.accelerations = values;
    mpmrt_status status = probe(&passes, *plan);
    buffer_release(&passes.status);
    return status;
}

/* Between stages the particles are sorted already, and the grid is not to be touched. */
mpmrt_status derive(pool *pool, const plan *plan, derived field, buffer *values) {
    if (pool->world->stage == STAGE_NONE) {
        TRY(pool_sort(pool, 0));
        return derive_sorted(pool, plan, field, values);
    }
    struct pool borrowed = pool_borrow(pool);
    mpmrt_status status = derive_sorted(&borrowed, plan, field, values);
    pool_give_back(&borrowed);
    return status;
}
