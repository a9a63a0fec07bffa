#include "step/status.h"

#include "particles/fields.h"

enum { MASS_UNITS = 256 }; /* as in world/tally.glsl */

mpmrt_status status_clear(buffer *status) {
    TRY(buffer_reserve(status, sizeof(step_status)));
    buffer_clear(status);
    buffer_fill(status, 0, offsetof(step_status, clamps), UINT32_MAX);
    return MPMRT_OK;
}

amount status_tally(const step_status *status, int source, double per_count, double per_speed) {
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

void status_enter(const step_status *status, tally_units units, substeps falling, world *world) {
    const settings *settings = &world->settings;
    double per_count = cell_volume(settings) / units.mass;
    double per_speed = 1 / units.speed;
    for (int source = FROM_GRAVITY + 1; source < TALLIED_SOURCES; source++) {
        ledger_add(&world->ledger, (ledger_source)source,
                   status_tally(status, source, per_count, per_speed));
    }
    double mass_substeps = ledger_balance(&world->ledger).mass * (double)falling.count +
                           status_tally(status, FROM_GRAVITY, per_count, 0).mass;
    double weight = falling.count > 0 ? mass_substeps * falling.dt : 0;
    ledger_add(&world->ledger, FROM_GRAVITY, (amount){0, vector_scale(settings->gravity, weight)});
    world->health.speed_caps += status->speed_caps;
    world->health.refused_shifts += status->refused_shifts;
    world->health.clamps += status->clamps;
    world->health.removed += status->removed;
}

static void status_explain(const step_status *status, world *world) {
    static const char *const reasons[] = {
        [FAILED_STRAY] = "is outside the grid",
        [FAILED_HOLD] = "has left the place at which the grid is held",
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

void status_explain_staged(const step_status *status, world *world) {
    status_explain(status, world);
    errors_append(world->errors, ". The state before p2g is kept, and the next substep is shorter");
}

mpmrt_status status_give_up(const step_status *status, int retries, world *world) {
    status_explain(status, world);
    if (isnan(world->settings.dt)) {
        errors_append(world->errors, ", after %d retries", retries);
    } else {
        errors_append(world->errors, "; dt = %g s may be unstable: shorten it, or leave it out",
                      world->settings.dt);
    }
    errors_append(world->errors, ". The state before that substep is kept");
    return MPMRT_ERROR_SIMULATION;
}

mpmrt_status refuse_fixed_step(const world *world, double stable, const char *cause) {
    double digit = pow(10, floor(log10(stable)) - 2);
    return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                "dt = %g s is unstable at t = %.9g s: the largest stable dt is %.3g s, with room "
                "for speeds to grow (dx = %g m, %s)",
                world->settings.dt, world->time, floor(stable / digit) * digit, world->settings.dx,
                cause);
}
