/* Weakly compressible smoothed particle hydrodynamics. */
#include "solvers/common/stepper.h"

/* The cells that sound crosses in a chosen step, and in the longest stable step. */
static const double COURANT = 0.35, STABLE_COURANT = 0.55;

/* A light particle beside a heavy liquid is shaken by that liquid's stiffness. */
static step_limits sph_limit(const stepper *stepper) {
    const particle_extrema *all = &stepper->plan.extrema.all;
    double contrast = all->mass > 0 ? fmax(0.6 * sqrt((double)all->mass / all->least_mass), 1) : 1;
    double crossing = stepper->world->settings.dx / (contrast * all->signal + all->speed);
    return (step_limits){COURANT * crossing, STABLE_COURANT * crossing};
}

static mpmrt_status sph_solve(stepper *stepper) {
    TRY(pass_list(stepper));
    timer_mark(&stepper->world->timer, "density", 1);
    TRY(stepper_pass(stepper, "solvers/sph/density.comp", ""));
    return pass_pairs(stepper, true);
}

static const method sph_method = {
    .size = sizeof(stepper),
    .columns = {"slack"},
    .smoothing_radii = {1.2, 1.2},
    .list_radius = 1.2,
    .plane_range = 1.3,
    .usual_travel = 0.2,
    .most_travel = 0.5,
    .viscous_share = 0.07,
    .limit = sph_limit,
    .solve = sph_solve,
};

const solver_class sph_class = {.method = &sph_method, STEPPER_MEMBERS};
