#include "solvers/common/packing.h"

#include "constitutive/liquids.h"
#include "solvers/common/passes.h"

/* Below either, a shift is too slight to be worth its pass: the viscosity's diffusion in a substep,
 * in squared cells, and the greatest viscous stress over the pressure of the loads. */
static const double LEAST_DIFFUSION = 1e-4, LEAST_STRESS = 0.01;

mpmrt_status pass_shift(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    const particle_extrema *all = &stepper->plan.extrema.all;
    double head =
        squared_driven_speed(settings, all->acceleration) / 2 + (double)all->ripple * all->ripple;
    double per_cell = all->viscosity / settings->dx;
    kernel *kernel = NULL;
    if (per_cell * stepper->plan.dt / settings->dx < LEAST_DIFFUSION ||
        per_cell * all->speed < LEAST_STRESS * head) {
        return MPMRT_OK;
    }
    timer_mark(&stepper->world->timer, "shifting", 1);
    TRY(stepper_kernel(
        stepper, "solvers/common/shift.comp",
        stepper->method->leads ? "#define POINTS_LEAD 1.0" : "#define POINTS_LEAD 0.0", &kernel));
    kernel_set(kernel, "head", head);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

mpmrt_status pass_exchange(stepper *stepper) {
    world *world = stepper->world;
    const liquids liquids = liquids_of(world, stepper->is_guest);
    kernel *kernel = NULL;
    if (!liquids.demixes || vector_length(world->settings.gravity) == 0) {
        return MPMRT_OK;
    }
    timer_mark(&world->timer, "demixing", 1);
    TRY(stepper_kernel(stepper, "solvers/common/exchange.comp", "#define CHOOSING 1", &kernel));
    kernel_set_all(kernel, "gravity", world->settings.gravity.at);
    kernel_set(kernel, "least_viscosity", liquids.least_viscosity);
    kernel_set(kernel, "draw",
               (uint32_t)world->steps * 0x9e3779b9U + (uint32_t)world->settings.seed);
    kernel_run(kernel, stepper->bins.count);
    return stepper_pass(stepper, "solvers/common/exchange.comp", "#define CHOOSING 0");
}
