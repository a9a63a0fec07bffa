/* Chooses the length of each substep. */
#include "scene/materials/stiffness_warnings.h"
#include "solvers/common/passes.h"

/* A fall across the domain takes at least this many substeps. */
static const double SUBSTEPS_PER_FALL = 100;

/* The end of an advance is shared among this many substeps, so that none is very short. */
enum { ALIKE_STEPS = 4 };

static step_limits tighter(step_limits a, double chosen, double stable) {
    return (step_limits){fmin(a.chosen, chosen), fmin(a.stable, stable)};
}

static step_limits limits_of(const stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    const method *method = stepper->method;
    const extrema *extrema = &stepper->plan.extrema;
    const particle_extrema *all = &extrema->all;
    double dx = settings->dx;
    double acceleration = vector_length(settings->gravity) + all->acceleration;
    double closing = all->speed + extrema->collider_speed;
    double most = most_travel(stepper) * dx;
    double usual = most * method->usual_travel / method->most_travel;
    double viscous = method->viscous_share * dx * dx / all->viscosity;

    step_limits limits = method->limit ? method->limit(stepper) : (step_limits){INFINITY, INFINITY};
    limits = tighter(
        limits, step_for_travel(usual, closing, acceleration + extrema->collider_acceleration, 4),
        most / all->speed);
    limits = tighter(limits, 0.7 * viscous, viscous);
    limits = tighter(limits, 0.2 * dx / all->ripple, 0.6 * dx / all->ripple);
    if (acceleration > 0) {
        double fall = sqrt(squared_driven_speed(settings, all->acceleration)) / acceleration;
        limits = tighter(limits, fall / SUBSTEPS_PER_FALL, INFINITY);
    }
    return limits;
}

/* Rounds down to an eighth of an octave, so that dt ignores small changes of the top speed. */
static double round_step(double dt) {
    return isfinite(dt) ? exp2(floor(8 * log2(dt)) / 8) : UNLIMITED_STEP;
}

/* Beside MPM, only the SPH particles' waves count, but their viscosity also acts on the lightest
 * MPM particle. */
static mpmrt_status measure_extrema(stepper *stepper, double ahead) {
    extrema *extrema = &stepper->plan.extrema;
    TRY(extrema_measure(stepper->world, ahead, extrema));
    if (stepper->is_coupled) {
        const particle_extrema *sph = &extrema->coupled_sph;
        extrema->all.signal = sph->signal;
        extrema->all.ripple = sph->ripple;
        extrema->all.viscosity = sph->viscosity * sph->mass / extrema->all.least_mass;
    }
    return MPMRT_OK;
}

static mpmrt_status make_plan(stepper *stepper) {
    world *world = stepper->world;
    step_plan *plan = &stepper->plan;
    const extrema *extrema = &plan->extrema;
    TRY(measure_extrema(stepper, 8 * world->last_dt));
    TRY(extrema_check(world, extrema));
    step_limits limits = limits_of(stepper);
    if (world_parts(world, "forces")->count > 0 && limits.chosen > 2 * world->last_dt) {
        TRY(measure_extrema(stepper, 8 * round_step(limits.chosen)));
        limits = limits_of(stepper);
    }
    plan->revision = world->revision;
    plan->steps = world->steps;
    plan->stable = limits.stable;
    plan->dt = isnan(world->settings.dt) ? ldexp(round_step(limits.chosen), -plan->retries)
                                         : world->settings.dt;
    if (!stepper->is_coupled && extrema->all.signal > 0 && isnan(world->settings.dt)) {
        material_warn_of_stiffness(
            world->materials.items[extrema->stiffest],
            fmin(extrema->all.signal / (0.3 * world->settings.dx), 1 / plan->dt));
    }
    return MPMRT_OK;
}

mpmrt_status stepper_plan(void *solver, substeps *next) {
    stepper *stepper = solver;
    const step_plan *plan = &stepper->plan;
    if (plan->revision != stepper->world->revision || plan->steps != stepper->world->steps) {
        TRY(make_plan(stepper));
    }
    *next = (substeps){plan->dt, ALIKE_STEPS};
    return MPMRT_OK;
}

mpmrt_status check_fixed_step(const stepper *stepper) {
    const step_plan *plan = &stepper->plan;
    const particle_extrema *all = &plan->extrema.all;
    return require_stable_step(stepper->world, plan->dt <= plan->stable, 0.8 * plan->stable,
                               "particles at %.4g m/s, a kinematic viscosity of %.4g m^2/s",
                               all->speed, all->viscosity);
}
