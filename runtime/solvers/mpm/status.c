#include "solvers/mpm/status.h"

#include "sim/fields.h"

enum { MAX_RETRIES = 12 /* in one stretch */, MASS_UNITS = 256 /* as in mpm/tally.glsl */ };

/* Finer than the grid's sums, but with room for any velocity that a script may give a node. */
double tally_scale(const scales *scales, double dt, double dx) {
    return fmin(0x1p10 * scales->velocity, exp2(floor(log2(0x1p24 * dt / dx))));
}

static amount tallied(const step_status *status, int source, double per_count, double per_speed) {
    double sums[4] = {0};
    for (int component = 0; component < 4; component++) {
        uint64_t sum = 0; /* as integers, since which bin a term is in differs from run to run */
        for (int bin = 0; bin < TALLY_BINS; bin++) {
            sum += (uint64_t)status->tallies[source][component][bin];
        }
        sums[component] = (double)(int64_t)sum * per_count;
    }
    return (amount){sums[3] / MASS_UNITS,
                    vector_scale((vector){{sums[0], sums[1], sums[2]}}, per_speed)};
}

void status_enter(const step_status *status, const scales *scales, stretch falling, world *world) {
    const settings *settings = &world->settings;
    double per_count = cell_volume(settings) / scales->mass;
    double per_speed = 1 / tally_scale(scales, falling.dt, settings->dx);
    for (int source = FROM_GRAVITY + 1; source < TALLIED_SOURCES; source++) {
        ledger_add(&world->ledger, (ledger_source)source,
                   tallied(status, source, per_count, per_speed));
    }
    double mass_substeps = ledger_balance(&world->ledger).mass * (double)falling.count +
                           tallied(status, FROM_GRAVITY, per_count, 0).mass;
    double weight = falling.count > 0 ? mass_substeps * falling.dt : 0;
    ledger_add(&world->ledger, FROM_GRAVITY, (amount){0, vector_scale(settings->gravity, weight)});
    world->health.speed_caps += status->speed_caps;
    world->health.clamps += status->clamps;
    world->health.removed += status->removed;
}

void status_explain(const step_status *status, world *world) {
    static const char *const reasons[] = {
        [FAILED_STRAY] = "is outside the grid",
        [FAILED_UNSTABLE] = "carries a wave too fast for the time step",
        [FAILED_OVERFLOW] = "has a momentum or stress that overflows the grid's sums",
        [FAILED_CROWDED] = "is where the mass overflows the grid's sums",
        [FAILED_FORCE] = "gets a force that is NaN or infinite",
        [FAILED_TOO_FAST] = "is too fast for the time step",
        [FAILED_NOT_FINITE] = "has a stress or state that is NaN or infinite",
    };
    char particle[PARTICLE_NAME_SIZE];
    name_particle(world, status->culprits[status->failure % CAUSES], particle);
    errors_set(world->errors, "at t = %.9g s, %s %s", world->time, particle,
               reasons[status->failure % CAUSES]);
}

static mpmrt_status give_up(const step_status *status, plan *plan, world *world) {
    status_explain(status, world);
    if (isnan(world->settings.dt)) {
        errors_append(world->errors, ", after %d retries", plan->caution.retries);
    } else {
        errors_append(world->errors, "; dt = %g s may be unstable: shorten it, or leave it out",
                      world->settings.dt);
    }
    errors_append(world->errors, ". The state before that substep is kept");
    *plan = (struct plan){0};
    return MPMRT_ERROR_SIMULATION;
}

mpmrt_status status_retry(const step_status *status, plan *plan, world *world) {
    cause cause = status->failure % CAUSES;
    caution *caution = &plan->caution;
    bool needs_shorter_step = cause >= FAILED_TOO_FAST;
    if (caution->retries == MAX_RETRIES || (needs_shorter_step && !isnan(world->settings.dt))) {
        return give_up(status, plan, world);
    }
    caution->retries++;
    caution->shorter_step += needs_shorter_step;
    caution->more_speed += cause == FAILED_OVERFLOW;
    caution->more_mass += cause == FAILED_CROWDED;
    plan->revision = 0;
    return MPMRT_OK;
}
