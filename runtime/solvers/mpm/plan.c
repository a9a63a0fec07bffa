#include "solvers/mpm/plan.h"

#include <stdio.h>

#include "constitutive/soften.h"
#include "constitutive/stiffness.h"
#include "rigid/collider.h"
#include "solvers/mpm/hold.h"

/* In cells per substep. A step is chosen for the first, and is stable up to the second. A fixed
 * one cannot be shortened, so it may ride out the peaks of an impact, up to the third. */
static const double COURANT = 0.4, STABLE_COURANT = 0.6, PEAK_COURANT = 0.8;

/* The linear kernel is stiffer. At the first share of those, a lattice of particles is stable; at
 * the second, stress fades only within a 60th of a cell from a grid plane. */
static const double LINEAR_STABLE = 0.7, LINEAR_CHOSEN = 0.5;

/* What a particle and a thin wall may close in a substep, in cells. */
static const double THIN_WALL_TRAVEL = 0.15;

/* A share of a tile's slack, as in solvers/mpm/sort_count.comp. */
static const double MOST_LEAD = 0.8;

/* The step where nothing limits it. */
static const double LONGEST_STEP = 0.01;

/* A fall across the domain takes at least this many substeps, which makes it right to 0.1%. */
static const double SUBSTEPS_PER_FALL = 1000;

static double fastest_signal(const plan *plan) {
    const particle_extrema *all = &plan->extrema.all;
    return fmax(all->signal, 1.5 * all->shear) + all->speed;
}

static double greatest_acceleration(const plan *plan, const settings *settings) {
    return vector_length(settings->gravity) + plan->extrema.all.acceleration;
}

/* Solves (speed + gain * dt) * dt = reach, with the speed that a stretch can gain. */
static double step_within(double reach, double speed, double pull) {
    return 2 * reach / (speed + sqrt(speed * speed + 4 * STRETCH * pull * reach));
}

static double automatic_step(const plan *plan, const world *world) {
    const settings *settings = &world->settings;
    const extrema *extrema = &plan->extrema;
    double pull = greatest_acceleration(plan, settings);
    double any_pull = pull + extrema->collider_acceleration;
    double reach = COURANT * settings->dx * (settings->spline == SPLINE_LINEAR ? LINEAR_CHOSEN : 1);
    double dt = step_within(reach, fastest_signal(plan), any_pull);
    if (colliders_have_thin(world)) {
        double closing = extrema->all.speed + extrema->collider_speed;
        dt = fmin(dt, step_within(THIN_WALL_TRAVEL * settings->dx, closing, any_pull));
    }
    dt = isfinite(dt) ? dt : LONGEST_STEP;
    if (pull > 0) {
        double speed = sqrt(squared_driven_speed(settings, extrema->all.acceleration));
        dt = fmin(dt, speed / pull / SUBSTEPS_PER_FALL);
    }
    return ldexp(dt, -plan->caution.shorter_step);
}

double plan_speed_gain(const plan *plan, const settings *settings) {
    return greatest_acceleration(plan, settings) * STRETCH * plan->dt;
}

double plan_top_speed(const plan *plan, const settings *settings) {
    return 1.2 * plan->extrema.all.speed + plan_speed_gain(plan, settings);
}

/* solvers/mpm/near.comp counts on each particle being in its home's cells. */
static bool sorts_ahead(const world *world) {
    return world->colliders.count == 0;
}

/* The substeps before the fastest particle can be expected to leave its tile. */
static double substeps_in_tile(const plan *plan, const world *world) {
    const settings *settings = &world->settings;
    double slack = (settings->lattice.block - spline_support(settings) + 1) / 2.0; /* TILE_SLACK */
    slack *= sorts_ahead(world) ? 1 + MOST_LEAD : 1;
    return fmin(1 + slack * settings->dx / (plan_top_speed(plan, settings) * plan->dt), STRETCH);
}

/* The scales follow the sort's crowding, so this must not depend on tuning or on calls. */
double plan_sort_lead(const plan *plan, const world *world) {
    double seconds = (substeps_in_tile(plan, world) - 1) * plan->dt;
    return sorts_ahead(world) ? seconds / 2 / world->settings.dx : 0;
}

mpmrt_status plan_update(plan *plan, world *world) {
    if (plan->revision == world->revision && world->steps < plan->end) {
        return MPMRT_OK;
    }
    if (plan->revision != 0 || world->steps >= plan->end) { /* it is not for a retry */
        plan->caution = (caution){0};
    }
    const settings *settings = &world->settings;
    TRY(extrema_measure(world, isnan(settings->dt) ? 0 : STRETCH * settings->dt, &plan->extrema));
    TRY(extrema_check(world, &plan->extrema));
    if (isnan(settings->dt) && world->forces.count > 0) {
        TRY(extrema_measure(world, STRETCH * automatic_step(plan, world), &plan->extrema));
    }
    plan->revision = world->revision;
    plan->end = (world->steps / STRETCH + 1) * STRETCH;
    plan->dt = isnan(settings->dt) ? automatic_step(plan, world) : settings->dt;
    plan->hold_time = hold_time(plan, settings);
    plan->sort_interval =
        (int64_t)fmin(substeps_in_tile(plan, world), (double)settings->sort_interval);
    plan->has_scales = false;
    if (world->steps == 0) {
        materials_check_stiffness(world, plan->extrema.all.speed);
    }
    if (plan->extrema.all.signal > 0) {
        material_check_step(
            world->materials.items[plan->extrema.stiffest],
            fmin(plan->extrema.all.signal / (COURANT * settings->dx), 1 / plan->dt));
    }
    return MPMRT_OK;
}

static double stable_share(const settings *settings) {
    return settings->spline == SPLINE_LINEAR ? LINEAR_STABLE : 1;
}

double courant_limit(const settings *settings) {
    return stable_share(settings) * (isnan(settings->dt) ? STABLE_COURANT : PEAK_COURANT);
}

mpmrt_status plan_check_fixed_step(const plan *plan, const world *world) {
    const particle_extrema *all = &plan->extrema.all;
    double dx = world->settings.dx;
    double signal = (double)all->signal + all->speed;
    double share = stable_share(&world->settings);
    double limit = world->steps == 0 ? STABLE_COURANT : PEAK_COURANT;
    if (isnan(world->settings.dt) || signal * plan->dt <= share * limit * dx) {
        return MPMRT_OK;
    }
    char cause[80];
    snprintf(cause, sizeof cause, "waves at %.4g m/s, particles at %.4g m/s", all->signal,
             all->speed);
    return refuse_fixed_step(world, 0.5 * share * dx / signal, cause);
}

mpmrt_status plan_retry(const step_status *status, plan *plan, world *world) {
    cause cause = status->failure % CAUSES;
    caution *caution = &plan->caution;
    bool needs_shorter_step = cause >= FAILED_TOO_FAST;
    if (cause == FAILED_HOLD) { /* the flow has sped up, and a transfer is due early */
        world_end_hold(world);
        plan->revision = 0;
        return MPMRT_OK;
    }
    if (caution->retries == MAX_RETRIES || (needs_shorter_step && !isnan(world->settings.dt))) {
        int retries = caution->retries;
        *plan = (struct plan){0};
        return status_give_up(status, retries, world);
    }
    caution->retries++;
    caution->shorter_step += needs_shorter_step;
    caution->more_speed += cause == FAILED_OVERFLOW;
    caution->more_mass += cause == FAILED_CROWDED;
    plan->revision = 0;
    return MPMRT_OK;
}
