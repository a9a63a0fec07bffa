#include "solvers/mpm/plan.h"

#include <stdio.h>

#include "sim/collider.h"
#include "sim/stiffness.h"

/* In cells per substep. A step is chosen for the first, and is stable up to the second. A fixed
 * one cannot be shortened, so it may ride out the peaks of an impact, up to the third. */
static const double COURANT = 0.4, STABLE_COURANT = 0.6, PEAK_COURANT = 0.8;

/* The linear kernel is stiffer. At the first share of those, a lattice of particles is stable; at
 * the second, stress fades only within a 60th of a cell from a grid plane. */
static const double LINEAR_STABLE = 0.7, LINEAR_CHOSEN = 0.5;

/* What a particle and a thin wall may close in a substep, in cells. */
static const double THIN_WALL_TRAVEL = 0.15;

/* A share of a tile's slack, as in mpm/sort_count.comp. */
static const double MOST_LEAD = 0.8;

/* The step where nothing limits it. */
static const double LONGEST_STEP = 0.01;

/* A fall across the domain takes at least this many substeps, which makes it right to 0.1%. */
static const double SUBSTEPS_PER_FALL = 1000;

static double power_of_two_above(double x) {
    return exp2(ceil(log2(x)));
}

static double power_of_two_below(double x) {
    return exp2(floor(log2(x)));
}

static double fastest_signal(const plan *plan) {
    const extremes *all = &plan->survey.all;
    return fmax(all->signal, 1.5 * all->shear) + all->speed;
}

static double greatest_acceleration(const plan *plan, const settings *settings) {
    return vector_length(settings->gravity) + plan->survey.all.acceleration;
}

/* Solves (speed + gain * dt) * dt = reach, with the speed that a stretch can gain. */
static double step_within(double reach, double speed, double pull) {
    return 2 * reach / (speed + sqrt(speed * speed + 4 * STRETCH * pull * reach));
}

static double automatic_step(const plan *plan, const world *world) {
    const settings *settings = &world->settings;
    const survey *survey = &plan->survey;
    double pull = greatest_acceleration(plan, settings);
    double any_pull = pull + survey->collider_acceleration;
    double reach = COURANT * settings->dx * (settings->spline == SPLINE_LINEAR ? LINEAR_CHOSEN : 1);
    double dt = step_within(reach, fastest_signal(plan), any_pull);
    if (colliders_have_thin(world)) {
        double closing = survey->all.speed + survey->collider_speed;
        dt = fmin(dt, step_within(THIN_WALL_TRAVEL * settings->dx, closing, any_pull));
    }
    dt = isfinite(dt) ? dt : LONGEST_STEP;
    if (pull > 0) {
        double speed = sqrt(squared_driven_speed(settings, survey->all.acceleration));
        dt = fmin(dt, speed / pull / SUBSTEPS_PER_FALL);
    }
    return ldexp(dt, -plan->caution.shorter_step);
}

static double speed_gain(const plan *plan, const settings *settings) {
    return greatest_acceleration(plan, settings) * STRETCH * plan->dt;
}

double plan_top_speed(const plan *plan, const settings *settings) {
    return 1.2 * plan->survey.all.speed + speed_gain(plan, settings);
}

/* mpm/near.comp counts on each particle being in its home's cells. */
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
    TRY(survey_take(world, isnan(settings->dt) ? 0 : STRETCH * settings->dt, &plan->survey));
    TRY(survey_check(world, &plan->survey));
    if (isnan(settings->dt) && world->forces.count > 0) {
        TRY(survey_take(world, STRETCH * automatic_step(plan, world), &plan->survey));
    }
    plan->revision = world->revision;
    plan->end = (world->steps / STRETCH + 1) * STRETCH;
    plan->dt = isnan(settings->dt) ? automatic_step(plan, world) : settings->dt;
    plan->sort_interval =
        (int64_t)fmin(substeps_in_tile(plan, world), (double)settings->sort_interval);
    plan->has_scales = false;
    if (world->steps == 0) {
        materials_check_stiffness(world, plan->survey.all.speed);
    }
    if (plan->survey.all.signal > 0) {
        material_check_step(world->materials.items[plan->survey.stiffest],
                            fmin(plan->survey.all.signal / (COURANT * settings->dx), 1 / plan->dt));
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
    const extremes *all = &plan->survey.all;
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

/* The most that a particle can be expected to deposit on a node, as a speed. */
static double expected_reach(const plan *plan, const settings *settings) {
    const extremes *all = &plan->survey.all;
    double from_stress = 6 * plan->dt * all->stress / settings->dx;
    double reach = all->speed + spline_support(settings) / 2.0 * all->shear + from_stress +
                   speed_gain(plan, settings) + plan->survey.collider_speed;
    return fmax(reach, fmax(2e-3 * all->signal, 1e-9 * settings->dx / plan->dt));
}

/* The least scale of velocity at which rounding to one word keeps a light or slow material's share
 * of the sums, or infinity if none does. The linear kernel takes gradients from its lightest nodes,
 * and a scene without stress is a study of the transfer itself. */
static double least_velocity_scale(const plan *plan, const settings *settings) {
    const extremes *all = &plan->survey.all;
    double mass_scale = plan->scales.mass;
    if (settings->spline == SPLINE_LINEAR || all->signal == 0 ||
        all->least_mass * mass_scale < 0x1p13) {
        return INFINITY;
    }
    double gravity = vector_length(settings->gravity);
    double pull = gravity > 0 ? gravity : all->acceleration;
    double least_change =
        pull > 0 ? pull * plan->dt * all->least_mass : plan->survey.least_momentum / 128;
    return power_of_two_above(32 / (least_change * mass_scale));
}

/* A second word slows every substep, and a thin margin risks only a retry. So first the margin for
 * speed is halved, and that for mass is cut if particles have piled up in a cell, as where a
 * splash's sheets meet. A node takes 0.4 to 0.6 of such a pile. */
static void make_room_for_speed(plan *plan, const world *world, uint32_t crowding) {
    const settings *settings = &world->settings;
    const extremes *all = &plan->survey.all;
    const caution *caution = &plan->caution;
    scales *scales = &plan->scales;
    double word = world->colliders.count > 0 ? 0x1p30 : 0x1p31; /* they may add as much again */
    double reach = expected_reach(plan, settings);
    double speed = ldexp(power_of_two_above(4 * reach), caution->more_speed);
    scales->velocity = word / (scales->count_limit * speed);

    double least_scale = least_velocity_scale(plan, settings);
    double in_full_cell = fmax(1 / all->share, 1 << settings->dimension);
    double neighbours = fmax(0.75 * crowding, 5 * in_full_cell);
    double least_count = fmin(neighbours * all->mass * scales->mass, scales->count_limit);
    double spare = word / (least_scale * least_count * 2 * reach);
    if (scales->velocity < least_scale && spare >= 1 && !caution->more_speed &&
        !caution->more_mass) {
        scales->velocity = least_scale;
        scales->count_limit = fmin(floor(least_count * sqrt(spare)), scales->count_limit);
    }
    scales->speed_limit = 0.99 * word / (scales->count_limit * scales->velocity);
    scales->wide = scales->velocity < least_scale;
}

/* A particle may have 2^22 counts of mass (mpm/scatter.glsl), and a sum 2^31 of anything. A node's
 * mass is checked each substep, and one gathers at most 27 nodes' worth: 2^27 never wraps. */
void plan_choose_scales(plan *plan, const world *world, uint32_t crowding) {
    const settings *settings = &world->settings;
    const extremes *all = &plan->survey.all;
    const material *only = only_material(world);
    scales *scales = &plan->scales;
    double neighbours =
        ldexp(2.5 * fmax(crowding, 1 << settings->dimension), plan->caution.more_mass);
    double counts = fmin(0x1p22, 0x1p27 / power_of_two_above(neighbours));

    scales->mass = power_of_two_below(counts / all->mass);
    scales->count_limit = power_of_two_above(neighbours * all->mass * scales->mass);
    const layout *layout = &world->particles.layout;
    scales->volume_channel = !only || only->model->is_gas || layout_has(layout, "given_mass") ||
                             layout_has(layout, "swelling") || layout_varies(layout, "density");
    scales->volume = scales->volume_channel
                         ? power_of_two_below(all->mass * scales->mass / all->share)
                         : scales->mass * only->state.values.density;
    scales->fine = fmin(0x1p16, fmax(0x1p26 / power_of_two_above(neighbours), 1));
    scales->liquids = liquids_of(world, false);
    make_room_for_speed(plan, world, crowding);
    plan->has_scales = true;
}

/* Finer than the grid's sums, but with room for any velocity that a script may give a node. */
tally_units units_of(const scales *scales, double dt, double dx) {
    return (tally_units){scales->mass,
                         fmin(0x1p10 * scales->velocity, exp2(floor(log2(0x1p24 * dt / dx))))};
}

mpmrt_status plan_retry(const step_status *status, plan *plan, world *world) {
    cause cause = status->failure % CAUSES;
    caution *caution = &plan->caution;
    bool needs_shorter_step = cause >= FAILED_TOO_FAST;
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
