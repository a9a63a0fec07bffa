#include "step/clock.h"

#include "constitutive/stiffness.h"
#include "particles/grid.h"
#include "physics/air/air.h"
#include "physics/nets/net.h"
#include "scene/emitter.h"
#include "scene/updater.h"
#include "scene/winds.h"

/* A span within this many substeps of a whole number of them counts as that number. */
static const double SLACK = 1e-6;

mpmrt_status check_interrupt(host *host) {
    if (atomic_exchange(&host->interrupted, false)) {
        return FAIL(&host->errors, MPMRT_INTERRUPTED, "interrupted");
    }
    return MPMRT_OK;
}

/* The tries at one substep. A solver gives up far sooner, but a new plan can reset its count. */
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

mpmrt_status clock_plan(world *world, stretch *next) {
    TRY(materials_choose_stiffness(world));
    TRY(world->solver_class->plan(world->solver, next));
    double longest = fmin(nets_longest_substep(world), air_longest_substep(world));
    longest = fmin(longest, winds_longest_substep(world));
    next->dt = isnan(world->settings.dt) ? fmin(next->dt, longest) : next->dt;
    return MPMRT_OK;
}

void clock_tick(world *world, stretch taken) {
    world->opening = world->steps == 0 ? census_of(world) : world->opening;
    for (int64_t i = 0; i < taken.count; i++) {
        world->time += taken.dt; /* one by one, so that the rounding is the same however split */
    }
    world->steps += taken.count;
    emitters_tick(world, taken);
    for (size_t i = 0; i < world->subsystems.count; i++) {
        subsystem *subsystem = world->subsystems.items[i];
        subsystem->class->tick(subsystem, taken);
    }
    if (taken.count > 0) {
        world->last_dt = taken.dt;
        world->resting.count = 0;
        materials_keep_stiffness(world);
    }
}

mpmrt_status clock_run_empty(world *world, stretch taken) {
    TRY(colliders_load(world, taken, false));
    colliders_prepare(world, taken.dt, 0);
    for (int64_t substep = 0; substep < taken.count; substep++) {
        colliders_move(world, substep);
    }
    TRY(taken.count > 0 ? colliders_keep(world, taken) : MPMRT_OK);
    clock_tick(world, taken);
    return MPMRT_OK;
}

/* ---- Subsystems ------------------------------------------------------------------------------ */

static int64_t subsystems_allow(const world *world, stretch next) {
    for (size_t i = 0; i < world->subsystems.count; i++) {
        const subsystem *subsystem = world->subsystems.items[i];
        next.count = subsystem->class->allow(subsystem, next);
    }
    return next.count;
}

static mpmrt_status subsystems_follow(world *world, bool must) {
    for (size_t i = 0; i < world->subsystems.count; i++) {
        subsystem *subsystem = world->subsystems.items[i];
        TRY(subsystem->class->follow(subsystem, must));
    }
    return MPMRT_OK;
}

mpmrt_status clock_catch_up(world *world) {
    return subsystems_follow(world, true);
}

/* A subsystem that was interrupted finishes its turn first. */
static mpmrt_status plan_next(world *world, tries *tries, stretch *next) {
    TRY(count_try(world, tries));
    winds_check_substep(world);
    TRY(subsystems_follow(world, false));
    for (size_t i = 0; i < world->subsystems.count; i++) {
        subsystem *subsystem = world->subsystems.items[i];
        TRY(subsystem->class->lead ? subsystem->class->lead(subsystem) : MPMRT_OK);
    }
    TRY(materials_choose_stiffness(world));
    TRY(world->solver_class->adapt ? world->solver_class->adapt(world->solver) : MPMRT_OK);
    return clock_plan(world, next);
}

double clock_fit_span(const world *world, double span, double dt) {
    enum { MOST_SUBSTEPS = 256 };
    double left = world->landing.end - world->time;
    span = dt * fmax(floor(fmin(span / dt, MOST_SUBSTEPS)), 1);
    return left > 0 ? fmin(span, left) : span;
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

static mpmrt_status end_substep(world *world) {
    TRY(updaters_run(world, OVER_PARTICLES));
    TRY(subsystems_follow(world, false));
    return emitters_release(world);
}

static mpmrt_status gather(world *world, bool advecting) {
    int64_t before = world->steps;
    TRY(ledger_before_step(world));
    TRY(world->solver_class->gather(world->solver, advecting));
    return world->steps == before ? MPMRT_OK : end_substep(world);
}

mpmrt_status clock_scatter(world *world) {
    TRY(grid_check_solver(world));
    world->landing.end = NAN;
    tries tries = {0};
    do {
        stretch next;
        TRY(plan_next(world, &tries, &next));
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
    world->landing.end = NAN;
    TRY(gather(world, advecting));
    return advecting && world->steps == before ? MPMRT_ERROR_SIMULATION : MPMRT_OK;
}

/* ---- Runs of substeps ------------------------------------------------------------------------ */

/* The solver takes them all at once, unless the script's kernels must run in each. */
static mpmrt_status take(world *world, stretch next) {
    world->stage = STAGE_NONE;
    if (world->updaters.count == 0 || !world->solver_class->scatter || first_guest(world)) {
        int64_t before = world->steps;
        TRY(ledger_before_step(world));
        next.count = subsystems_allow(world, next);
        next.count = world->updaters.count > 0 ? 1 : emitters_allow(world, next);
        TRY(world->solver_class->run(world->solver, next));
        return world->steps == before ? MPMRT_OK : end_substep(world);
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
    world->landing.end = NAN;
    tries tries = {0};
    for (int64_t last = world->steps + count; world->steps < last;) {
        stretch next;
        TRY(check_interrupt(world->host));
        TRY(plan_next(world, &tries, &next));
        next.count = next.count < last - world->steps ? next.count : last - world->steps;
        TRY(take(world, next));
    }
    return MPMRT_OK;
}

/* Makes the substeps share what time is left, once they are the last. */
static mpmrt_status aim(world *world, stretch *next) {
    landing *landing = &world->landing;
    if (landing->revision == world->revision && world->steps < landing->last) {
        *next = (stretch){landing->dt, landing->last - world->steps};
        return MPMRT_OK;
    }
    if (landing->end + next->dt == landing->end) {
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "a time step of %g s is too short ever to reach t = %g s", next->dt,
                    landing->end);
    }
    double left = landing->end - world->time;
    double count = fmax(ceil(left / next->dt - SLACK), 1);
    *landing = (struct landing){landing->end, .last = -1};
    if (count <= (double)next->count) {
        *next =
            (stretch){count - left / next->dt > SLACK ? left / count : next->dt, (int64_t)count};
        *landing =
            (struct landing){landing->end, next->dt, world->steps + next->count, world->revision};
    }
    return MPMRT_OK;
}

mpmrt_status clock_approach(world *world, double end, int64_t most) {
    landing *landing = &world->landing;
    if (!isfinite(end) || most < 0) {
        return REFUSE(world->errors,
                      "the time to approach must be finite, and the substeps at least 0");
    }
    if (landing->end != end) {
        *landing = (struct landing){end};
        world->collider_table.means_are_over = true;
    }
    tries tries = {0};
    for (int64_t first = world->steps; world->time < end && world->steps - first < most;) {
        stretch next;
        int64_t retries = world->health.retries;
        TRY(check_interrupt(world->host));
        TRY(plan_next(world, &tries, &next));
        TRY(aim(world, &next));
        int64_t allowed = most - (world->steps - first);
        next.count = next.count < allowed ? next.count : allowed;
        mpmrt_status status = take(world, next);
        landing->revision *= world->health.retries == retries;
        world->time = world->steps == landing->last ? end : world->time;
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
    world->landing.end = NAN;
    return clock_approach(world, world->time + seconds, INT64_MAX);
}
