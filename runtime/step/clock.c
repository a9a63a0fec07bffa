#include "step/clock.h"

#include "particles/balance.h"
#include "particles/grid.h"
#include "rigid/collider_table.h"
#include "scene/emitter.h"
#include "scene/materials/stiffness.h"
#include "scene/script_kernel_fusion.h"
#include "scene/script_kernel_pass.h"

/* A span within this many substeps of a whole number of them counts as that number. */
static const double SLACK = 1e-6;

/* The attempts at one substep. A solver gives up far sooner, but a new plan can reset its count. */
typedef struct tries {
    int64_t step, count;
} tries;

static mpmrt_status count_try(const world *world, tries *tries) {
    enum { MOST_TRIES = 100 };
    *tries = (struct tries){world->steps, tries->step == world->steps ? tries->count + 1 : 1};
    return tries->count <= MOST_TRIES
               ? MPMRT_OK
               : FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                      "at t = %.9g s, a substep has failed %d times", world->time, MOST_TRIES);
}

mpmrt_status clock_plan(world *world, substeps *next) {
    TRY(world_refresh(world));
    TRY(world->solver_class->plan(world->solver, next));
    double longest = INFINITY;
    FOR_EACH_SYSTEM(world, max_dt) {
        longest = fmin(longest, system->class->max_dt(system));
    }
    next->dt = isnan(world->settings.dt) ? fmin(next->dt, longest) : next->dt;
    return MPMRT_OK;
}

void clock_tick(world *world, substeps taken) {
    /* The first substep fixes the signature by which checkpoints know the scene. */
    world->opening = world->steps == 0 ? signature_of(world) : world->opening;
    for (int64_t i = 0; i < taken.count; i++) {
        world->time += taken.dt; /* one by one, so that rounding does not depend on the batches */
    }
    world->steps += taken.count;
    FOR_EACH_SYSTEM(world, tick) {
        system->class->tick(system, taken);
    }
    if (taken.count > 0) { /* from here on, bodies at rest and automatic moduli stay as they are */
        world->last_dt = taken.dt;
        world->resting.count = 0;
        materials_freeze_stiffness(world);
    }
}

mpmrt_status clock_run_empty(world *world, substeps taken) {
    TRY(colliders_load(world, taken, false));
    colliders_prepare(world, taken.dt, 0);
    for (int64_t substep = 0; substep < taken.count; substep++) {
        colliders_move(world, substep);
    }
    TRY(taken.count > 0 ? colliders_keep(world, taken) : MPMRT_OK);
    clock_tick(world, taken);
    return MPMRT_OK;
}

/* ---- Systems --------------------------------------------------------------------------------- */

static mpmrt_status systems_after_substeps(world *world, bool must_sync) {
    FOR_EACH_SYSTEM(world, after_substeps) {
        TRY(system->class->after_substeps(system, must_sync));
    }
    return MPMRT_OK;
}

mpmrt_status clock_catch_up(world *world) {
    return systems_after_substeps(world, true);
}

/* Runs the systems, starting with any work that an interrupt cut short, and plans the substeps. */
static mpmrt_status plan_next(world *world, tries *tries, substeps *next) {
    TRY(count_try(world, tries));
    TRY(systems_after_substeps(world, false));
    FOR_EACH_SYSTEM(world, before_substeps) {
        TRY(system->class->before_substeps(system));
    }
    TRY(world_refresh(world));
    TRY(world->solver_class->adapt ? world->solver_class->adapt(world->solver) : MPMRT_OK);
    return clock_plan(world, next);
}

double clock_fit_span(const world *world, double span, double dt) {
    enum { MOST_SUBSTEPS = 256 };
    double left = world->final_substeps.end - world->time;
    span = dt * fmax(floor(fmin(span / dt, MOST_SUBSTEPS)), 1);
    return left > 0 ? fmin(span, left) : span;
}

/* ---- Stages ---------------------------------------------------------------------------------- */

static mpmrt_status p2g(world *world, double dt) {
    TRY(ledger_before_step(world));
    return world->solver_class->scatter(world->solver, dt);
}

static mpmrt_status update_grid(world *world) {
    TRY(world->particles.count > 0 ? world->solver_class->update_grid(world->solver) : MPMRT_OK);
    world->stage = STAGE_UPDATED;
    return script_kernels_run(world, OVER_NODES);
}

static mpmrt_status end_substep(world *world) {
    TRY(script_kernels_run(world, OVER_PARTICLES));
    TRY(systems_after_substeps(world, false));
    return emitters_release(world);
}

static mpmrt_status g2p(world *world, bool advecting) {
    int64_t before = world->steps;
    TRY(ledger_before_step(world));
    TRY(world->solver_class->gather(world->solver, advecting));
    return world->steps == before ? MPMRT_OK : end_substep(world);
}

mpmrt_status clock_scatter(world *world) {
    TRY(grid_check_solver(world));
    world->final_substeps.end = NAN;
    tries tries = {0};
    do {
        substeps next;
        TRY(plan_next(world, &tries, &next));
        TRY(p2g(world, next.dt));
    } while (world->stage == STAGE_NONE);
    return MPMRT_OK;
}

mpmrt_status clock_update_grid(world *world) {
    TRY(grid_check_exists(world));
    if (world->stage == STAGE_UPDATED) {
        return REFUSE(world->errors, "the grid has been updated already: g2p comes next");
    }
    return update_grid(world);
}

mpmrt_status clock_gather(world *world, bool advecting) {
    int64_t before = world->steps;
    TRY(grid_check_exists(world));
    world->collider_table->restarts_means = true;
    world->final_substeps.end = NAN;
    TRY(g2p(world, advecting));
    return advecting && world->steps == before ? MPMRT_ERROR_SIMULATION : MPMRT_OK;
}

/* ---- Runs of substeps ------------------------------------------------------------------------ */

/* Takes a batch of substeps or, if a kernel needs a pass of its own in each, one in stages. */
static mpmrt_status take_substeps(world *world, substeps next) {
    world->stage = STAGE_NONE;
    if (!script_kernels_interrupt(world) || !world->solver_class->scatter ||
        first_coupled_sph(world)) {
        int64_t before = world->steps;
        TRY(ledger_before_step(world));
        FOR_EACH_SYSTEM(world, max_substeps) {
            next.count = system->class->max_substeps(system, next);
        }
        TRY(world->solver_class->run(world->solver, next));
        return world->steps == before ? MPMRT_OK : end_substep(world);
    }
    TRY(p2g(world, next.dt));
    if (world->stage == STAGE_NONE) {
        return MPMRT_OK;
    }
    TRY(update_grid(world));
    return g2p(world, true);
}

mpmrt_status clock_step(world *world, int64_t count) {
    if (count < 0 || count > INT64_MAX - world->steps) {
        return REFUSE(world->errors, "the number of substeps must be at least 0, but is %lld",
                      (long long)count);
    }
    world->collider_table->restarts_means = true;
    world->final_substeps.end = NAN;
    tries tries = {0};
    for (int64_t last = world->steps + count; world->steps < last;) {
        substeps next;
        TRY(check_interrupt(world->host));
        TRY(plan_next(world, &tries, &next));
        next.count = next.count < last - world->steps ? next.count : last - world->steps;
        TRY(take_substeps(world, next));
    }
    return MPMRT_OK;
}

/* Once the end is within reach, shortens the last substeps equally so that they stop there. */
static mpmrt_status fit_final_substeps(world *world, substeps *next) {
    final_substeps *final = &world->final_substeps;
    if (final->revision == world->revision && world->steps < final->last) {
        *next = (substeps){final->dt, final->last - world->steps};
        return MPMRT_OK;
    }
    if (final->end + next->dt == final->end) {
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "a time step of %g s is too short ever to reach t = %g s", next->dt,
                    final->end);
    }
    double left = final->end - world->time;
    double count = fmax(ceil(left / next->dt - SLACK), 1);
    *final = (final_substeps){final->end, .last = -1};
    if (count <= (double)next->count) {
        *next =
            (substeps){count - left / next->dt > SLACK ? left / count : next->dt, (int64_t)count};
        *final =
            (final_substeps){final->end, next->dt, world->steps + next->count, world->revision};
    }
    return MPMRT_OK;
}

mpmrt_status clock_approach(world *world, double end, int64_t most) {
    final_substeps *final = &world->final_substeps;
    if (!isfinite(end) || most < 0) {
        return REFUSE(world->errors,
                      "the time to approach must be finite, and the substeps at least 0");
    }
    if (final->end != end) {
        *final = (final_substeps){end};
        world->collider_table->restarts_means = true;
    }
    tries tries = {0};
    for (int64_t first = world->steps; world->time < end && world->steps - first < most;) {
        substeps next;
        int64_t retries = world->health.retries;
        TRY(check_interrupt(world->host));
        TRY(plan_next(world, &tries, &next));
        TRY(fit_final_substeps(world, &next));
        int64_t allowed = most - (world->steps - first);
        next.count = next.count < allowed ? next.count : allowed;
        mpmrt_status status = take_substeps(world, next);
        final->revision *= world->health.retries == retries;
        world->time = world->steps == final->last ? end : world->time;
        TRY(status);
    }
    return world->time < end ? MPMRT_OK : clock_catch_up(world);
}

mpmrt_status clock_advance(world *world, double seconds) {
    if (!isfinite(seconds) || seconds < 0) {
        return REFUSE(world->errors,
                      "the time to advance must be finite and at least 0 s, but is %g",
                      isnan(seconds) ? NAN : seconds);
    }
    world->final_substeps.end = NAN;
    return clock_approach(world, world->time + seconds, INT64_MAX);
}
