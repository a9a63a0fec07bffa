/* Position based fluids. */
#include "solvers/common/shared.h"
#include "solvers/common/stepper.h"

static const char SHADER[] = "solvers/pbf/pbf.comp";
static const char PREDICT[] = "#define STAGE predict", CORRECT[] = "#define STAGE correct";
static const char FIND_MULTIPLIER[] = "#define STAGE find_multiplier";

/* Fewer would make the stiffness jump whenever the error crossed the tolerance. */
enum { LEAST_ITERATIONS = 4 };

/* Jacobi's correction is halved, as a lattice's top eigenvalue is about twice the diagonal. */
static const double RELAXATION = 0.5;

/* The density error that the step is chosen for when the iterations are fixed. */
static const double USUAL_TOLERANCE = 0.01;

static int64_t least_iterations(const settings *settings) {
    bool is_fixed = settings->tolerance == 0 || settings->max_iterations < LEAST_ITERATIONS;
    return is_fixed ? settings->max_iterations : LEAST_ITERATIONS;
}

/* The iterations act like sound that crosses a certain number of cells in a substep. At the chosen
 * step, a liquid as deep as the domain is compressed by half the tolerance. */
static step_limits pbf_limit(const stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    const particle_extrema *all = &stepper->plan.extrema.all;
    double tolerance = settings->tolerance > 0 ? settings->tolerance : USUAL_TOLERANCE;
    double cells =
        sqrt((double)least_iterations(settings) * (settings->dimension == 3 ? 0.25 : 0.16));
    double head = squared_driven_speed(settings, all->acceleration) / 2;
    return (step_limits){cells * settings->dx / sqrt(head / tolerance), INFINITY};
}

static mpmrt_status move_points(stepper *stepper, const char *stage) {
    kernel *kernel = NULL;
    TRY(stepper_kernel(stepper, SHADER, stage, &kernel));
    kernel_set(kernel, "most_shift",
               (stepper->method->list_radius - smoothing_radius(stepper)) / 2);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

/* A shortened substep corrects less, or a liquid's standing error would become a kick. */
static mpmrt_status find_multipliers(stepper *stepper, bool is_first, bool is_last) {
    const particle_extrema *all = &stepper->plan.extrema.all;
    double share = fmin(stepper->dt / stepper->plan.dt, 1);
    kernel *kernel = NULL;
    TRY(stepper_kernel(stepper, SHADER, FIND_MULTIPLIER, &kernel));
    kernel_set(kernel, "relaxation", RELAXATION * share * share);
    kernel_set(kernel, "is_first", is_first);
    kernel_set(kernel, "is_last", is_last);
    kernel_set(kernel, "has_one_mass", all->mass == all->least_mass);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

static mpmrt_status iterate(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    outcome *outcome = &stepper->outcome;
    for (;; outcome->iterations++) {
        bool may_end = outcome->iterations >= least_iterations(settings);
        TRY(find_multipliers(stepper, outcome->iterations == 0, may_end));
        if (may_end) {
            outcome->is_unconverged =
                settings->tolerance > 0 &&
                gauges_read(&stepper->gauges).mean_unsettled > settings->tolerance;
            if (!outcome->is_unconverged || outcome->iterations == settings->max_iterations) {
                return MPMRT_OK;
            }
            TRY(gauges_clear(&stepper->gauges, GAUGE_WORST_ERROR, GAUGE_NEIGHBOURS));
        }
        TRY(move_points(stepper, CORRECT));
    }
}

/* XSPH and vorticity confinement. */
static mpmrt_status adjust_velocities(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    kernel *kernel = NULL;
    if (settings->vorticity_confinement > 0) {
        TRY(stepper_pass(stepper, SHADER, "#define STAGE find_curl"));
    }
    TRY(stepper_kernel(stepper, SHADER, "#define STAGE adjust_velocity", &kernel));
    kernel_set(kernel, "xsph", settings->xsph);
    kernel_set(kernel, "confinement_gain",
               settings->vorticity_confinement * stepper->dt / settings->dx);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

static void pbf_request(const stepper *stepper) {
    stepper_request(stepper, "solvers/common/finish.comp", "");
    stepper_request(stepper, SHADER, PREDICT);
    stepper_request(stepper, SHADER, FIND_MULTIPLIER);
    stepper_request(stepper, SHADER, CORRECT);
    stepper_request(stepper, "solvers/common/list.comp", "");
}

static mpmrt_status pbf_solve(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    TRY(pass_list(stepper));
    time_as(stepper, "pair forces");
    TRY(move_points(stepper, PREDICT));
    buffer_swap(&stepper->bins.given, &stepper->bins.points);
    time_as(stepper, "constraints");
    TRY(iterate(stepper));
    bool adjusts = settings->xsph > 0 || settings->vorticity_confinement > 0;
    TRY(adjusts ? adjust_velocities(stepper) : MPMRT_OK);
    TRY(needs_shift(stepper) ? pass_shift(stepper) : MPMRT_OK);
    return pass_finish(stepper, NULL, true);
}

/* Under pressure, the starting lattice resists shear as a solid would. In 3D, a radius of 1 gives
 * it a modulus of 0.19 of the pressure along its axes; 1.05 gives 0.04 in every direction. In 2D, 1
 * gives 0.07, and from 1.03 the lattice is unstable. */
static const method pbf_method = {
    .size = sizeof(stepper),
    .columns = {"slack", "solved_pressure"},
    .smoothing_radii = {1, 1.05},
    .list_radius = 1.2,
    .plane_range = 1.3,
    .usual_travel = 0.15,
    .most_travel = 0.5,
    .viscous_share = 0.05,
    .predicts = true,
    .request = pbf_request,
    .limit = pbf_limit,
    .solve = pbf_solve,
};

const solver_class pbf_class = {.method = &pbf_method, STEPPER_MEMBERS};
