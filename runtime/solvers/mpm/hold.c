#include "solvers/mpm/hold.h"

#include <float.h>

/* The flow travels this many cells in a hold, as it does in a stable step at this Mach number. */
static const double TRAVEL = 0.036, MACH = 0.1;

/* About the viscosity of APIC at a stable dt, for the finest waves, over their speed and dx. */
static const double WAVE_DAMPING = 0.03;

/* In substeps. Without this limit, a scene at rest would never transfer again. */
static const double LONGEST_HOLD = 1024;

/* In substeps. Where nothing flows, a shorter hold changes too little to pay for its shaders. */
static const double LEAST_ELASTIC_HOLD = 2;

/* The linear kernel's lightest nodes are stable only if each substep resets them. */
bool holds_grid(const settings *settings) {
    return settings->transfer == TRANSFER_AUTO && settings->spline != SPLINE_LINEAR;
}

/* The flow's speed is the fastest particle's, after a fall across the material itself. So it
 * depends on no modulus, and not on the empty part of the domain.
 *
 * Where nothing flows, waves set the pace, and the finest of them need damping. So do
 * cracks as they grow, or they would not spread over the width that their energy counts on, and
 * so does stretched rubber, or its particles would fall into disorder. */
double hold_time(const extrema *extrema, double dt, const settings *settings) {
    const particle_extrema *all = &extrema->all;
    double work = 0;
    double longest = 0;
    for (int axis = 0; axis < settings->dimension; axis++) {
        double extent = fmax(all->high[axis] - all->low[axis], 1) * settings->dx;
        work += fabs(settings->gravity.at[axis]) * extent;
        longest = fmax(longest, extent);
    }
    double speed = sqrt((double)all->speed * all->speed + 2 * (work + all->acceleration * longest));
    speed = fmax(speed, MACH * (extrema->can_flow ? all->unstable : all->signal));
    double time = fmin(TRAVEL * settings->dx / speed, LONGEST_HOLD * dt);
    bool is_worthwhile = extrema->can_flow || time > LEAST_ELASTIC_HOLD * dt;
    return holds_grid(settings) && is_worthwhile ? time : 0;
}

double flow_sound_speed(double hold_time, const settings *settings) {
    return hold_time > 0 ? TRAVEL * settings->dx / (MACH * hold_time) : FLT_MAX;
}

double wave_damping(double hold_time, const extrema *extrema, const settings *settings) {
    double held_share = 1 - flow_sound_speed(hold_time, settings) / extrema->all.signal;
    return WAVE_DAMPING * fmax(held_share, 0);
}

/* A hold carries its remainder over, so the mean time between transfers is exact. */
hold_step hold_advance(hold *hold, double hold_time, double dt) {
    hold_step step = {.transfers = !hold->goes_on};
    double share = hold_time > dt ? dt / hold_time : 1;
    hold->goes_on = hold->left > share;
    hold->left = share < 1 ? hold->left - share + !hold->goes_on : 0;
    step.is_held = !step.transfers || hold->goes_on;
    hold->unshifted += dt;
    if (!hold->goes_on && hold->unshifted > (SHIFT_INTERVAL - 0.5) * dt) {
        step.shifted = hold->unshifted;
        hold->unshifted = 0;
    }
    return step;
}
