#include "sim/clock.h"

#include "sim/emitter.h"
#include "sim/grid.h"
#include "sim/stiffness.h"
#include "sim/updater.h"

/* A span within this many substeps of a whole number of them counts as that number. */
static const double SLACK = 1e-6;

mpmrt_status check_interrupt(host *host) {
    if (atomic_exchange(&host->interrupted, false)) {
        return FAIL(&host->errors, MPMRT_INTERRUPTED, "interrupted");
    }
    return MPMRT_OK;
}

mpmrt_status clock_plan(world *world, stretch *next) {
    TRY(materials_choose_stiffness(world));
    return world->solver_class->plan(world->solver, next);
}

void clock_tick(world *world, stretch taken) {
    for (int64_t i = 0; i < taken.count; i++) {
        world->time += taken.dt; /* one by one, so that the rounding is the same however split */
    }
    world->steps += taken.count;
    emitters_tick(world, taken);
    if (taken.count > 0) {
        world->last_dt = taken.dt;
        world->resting.count = 0;
        materials_keep_stiffness(world);
    }
}

/* ---- Stages ---------------------------------------------------------------------------------- */

static mpmrt_status scatter(world *world, double dt) {
    TRY(ledger_before_step(world));
    return world->solver_class->scatter(world->solver, dt);
}

static mpmrt_status update_grid(world *world) {
    TRY(world->solver_class->update_grid(world->solver));
    return updaters_run(world, OVER_NODES);
}

static mpmrt_status gather(world *world, bool advecting) {
    int64_t before = world->steps;
    TRY(ledger_before_step(world));
    TRY(world->solver_class->gather(world->solver, advecting));
    if (world->steps == before) {
        return MPMRT_OK;
    }
    TRY(updaters_run(world, OVER_PARTICLES));
    return emitters_release(world);
}

mpmrt_status clock_scatter(world *world) {
    do {
        stretch next;
        TRY(clock_plan(world, &next));
        TRY(scatter(world, next.dt));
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
    world->collider_table.means_are_over = true;
    TRY(gather(world, advecting));
    return advecting && world->steps == before ? MPMRT_ERROR_SIMULATION : MPMRT_OK;
}

/* ---- Runs of substeps ------------------------------------------------------------------------ */

/* The solver takes them all at once, unless the script's kernels must run in each. */
static mpmrt_status take(world *world, stretch next) {
    world->stage = STAGE_NONE;
    if (world->updaters.count == 0) {
        TRY(ledger_before_step(world));
        next.count = emitters_allow(world, next);
        TRY(world->solver_class->run(world->solver, next));
        return emitters_release(world);
    }
    TRY(scatter(world, next.dt));
    if (world->stage == STAGE_NONE) {
        return MPMRT_OK;
    }
    TRY(update_grid(world));
    return gather(world, true);
}

mpmrt_status clock_step(world *world, int64_t count) {
    if (count < 0 || count > INT64_MAX - world->steps) {
        return REFUSE(world->errors, "the number of substeps must be at least 0, but is %lld",
                      (long long)count);
    }
    world->collider_table.means_are_over = true;
    for (int64_t last = world->steps + count; world->steps < last;) {
        stretch next;
        TRY(check_interrupt(world->host));
        TRY(clock_plan(world, &next));
        next.count = next.count < last - world->steps ? next.count : last - world->steps;
        TRY(take(world, next));
    }
    return MPMRT_OK;
}

mpmrt_status clock_advance(world *world, double seconds) {
    if (!isfinite(seconds) || seconds < 0) {
        return REFUSE(world->errors,
                      "the time to advance must be finite and at least 0 s, but is %g",
                      isnan(seconds) ? NAN : seconds);
    }
    world->collider_table.means_are_over = true;
    for (double end = world->time + seconds; world->time < end;) {
        stretch next;
        TRY(check_interrupt(world->host));
        TRY(clock_plan(world, &next));
        if (end + next.dt == end) {
            return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                        "a time step of %g s is too short ever to reach t = %g s", next.dt, end);
        }
        double needed = (end - world->time) / next.dt;
        double count = fmax(ceil(needed - SLACK), 1);
        int64_t last = -1;
        if (count <= (double)next.count) { /* these substeps share what time is left */
            next.count = (int64_t)count;
            next.dt = count - needed > SLACK ? (end - world->time) / count : next.dt;
            last = world->steps + next.count;
        }
        TRY(take(world, next));
        world->time = world->steps == last ? end : world->time;
    }
    return MPMRT_OK;
}
