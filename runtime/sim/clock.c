#include "sim/clock.h"

#include "sim/material.h"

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
    if (taken.count > 0) {
        materials_keep_stiffness(world);
    }
}

mpmrt_status clock_step(world *world, int64_t count) {
    if (count < 0 || count > INT64_MAX - world->steps) {
        return REFUSE(world->errors, "the number of substeps must be at least 0, but is %lld",
                      (long long)count);
    }
    for (int64_t last = world->steps + count; world->steps < last;) {
        stretch next;
        TRY(check_interrupt(world->host));
        TRY(clock_plan(world, &next));
        next.count = next.count < last - world->steps ? next.count : last - world->steps;
        TRY(world->solver_class->run(world->solver, next));
    }
    return MPMRT_OK;
}

mpmrt_status clock_advance(world *world, double seconds) {
    if (!isfinite(seconds) || seconds < 0) {
        return REFUSE(world->errors,
                      "the time to advance must be finite and at least 0 s, but is %g",
                      isnan(seconds) ? NAN : seconds);
    }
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
        TRY(world->solver_class->run(world->solver, next));
        world->time = world->steps == last ? end : world->time;
    }
    return MPMRT_OK;
}
