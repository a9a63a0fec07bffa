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

static const char DENSITY[] = "solvers/sph/density.comp", FORCES[] = "solvers/sph/forces.comp";

static const char *forces_defines(const stepper *stepper) {
    return needs_shift(stepper) ? "#define FINISHES 0" : "#define FINISHES 1";
}

static void sph_request(const stepper *stepper) {
    stepper_request(stepper, FORCES, forces_defines(stepper));
    stepper_request(stepper, DENSITY, "");
    stepper_request(stepper, "solvers/common/list.comp", "");
}

static mpmrt_status sph_solve(stepper *stepper) {
    world *world = stepper->world;
    kernel *forces = NULL;
    TRY(pass_list(stepper));
    time_as(stepper, "density");
    TRY(stepper_pass(stepper, DENSITY, ""));
    time_as(stepper, "pair forces");
    TRY(stepper_kernel(stepper, FORCES, forces_defines(stepper), &forces));
    kernel_set(forces, "artificial_viscosity", world->settings.artificial_viscosity);
    if (!needs_shift(stepper)) {
        return pass_finish(stepper, forces, true);
    }
    kernel_run(forces, stepper->bins.count);
    TRY(pass_shift(stepper));
    return pass_finish(stepper, NULL, true);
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
    .request = sph_request,
    .limit = sph_limit,
    .solve = sph_solve,
};

const solver_class sph_class = {.method = &sph_method, STEPPER_MEMBERS};
