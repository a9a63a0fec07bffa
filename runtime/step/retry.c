#include "step/retry.h"

#include <stdarg.h>
#include <stdio.h>

#include "particles/fields.h"

static void explain(world *world, const step_status *status) {
    static const char *const reasons[CAUSES] = {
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
    name_particle(world, status->culprits[failure_cause(status)], particle);
    errors_set(world->errors, "at t = %.9g s, %s %s", world->time, particle,
               reasons[failure_cause(status)]);
}

mpmrt_status retry_or_give_up(world *world, const step_status *status, bool can_rescale,
                              int *retries) {
    bool is_automatic = isnan(world->settings.dt);
    if (*retries < MAX_RETRIES && (needs_shorter_step(status) ? is_automatic : can_rescale)) {
        ++*retries;
        return MPMRT_OK;
    }
    explain(world, status);
    if (is_automatic) {
        errors_append(world->errors, ", after %d retries", *retries);
    } else {
        errors_append(world->errors, "; dt = %g s may be unstable: shorten it, or leave it out",
                      world->settings.dt);
    }
    errors_append(world->errors, ". The state before that substep is kept");
    *retries = 0;
    return MPMRT_ERROR_SIMULATION;
}

void retry_explain_staged(world *world, const step_status *status) {
    explain(world, status);
    errors_append(world->errors, ". The state before p2g is kept, and the next substep is shorter");
}

mpmrt_status require_stable_step(const world *world, bool is_stable, double advised,
                                 const char *format, ...) {
    if (is_stable || isnan(world->settings.dt)) {
        return MPMRT_OK;
    }
    char limits[120];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(limits, sizeof limits, format, arguments);
    va_end(arguments);
    double digit = pow(10, floor(log10(advised)) - 2); /* the advice is rounded down */
    return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                "dt = %g s is unstable at t = %.9g s: the largest stable dt is %.3g s, with room "
                "for speeds to grow (dx = %g m, %s)",
                world->settings.dt, world->time, floor(advised / digit) * digit, world->settings.dx,
                limits);
}
