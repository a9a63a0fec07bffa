/* Surface tension, on a grid whose cells are the bins. */
#include "constitutive/liquids.h"
#include "solvers/common/passes.h"
#include "solvers/common/shared.h"

/* How far a node sees solids, in cells. */
static const double NODE_RANGE = 2.2;

static const char SAMPLE[] = "solvers/common/tension_sample.comp";
static const char POTENTIAL[] = "solvers/common/tension_potential.comp";
static const char FORCE[] = "solvers/common/tension_force.comp";
static const char FINDING[] = "#define STAGE find_gain", APPLYING[] = "#define STAGE apply_gain";

static const char *potential_defines(const liquids *liquids) {
    return liquids->has_interfaces ? "#define INTERFACES 1" : "#define INTERFACES 0";
}

void request_tension(const stepper *stepper) {
    const liquids liquids = liquids_of(stepper->world, stepper->is_coupled);
    if (liquids.has_tension) {
        stepper_request(stepper, POTENTIAL, potential_defines(&liquids));
        stepper_request(stepper, SAMPLE, "");
        stepper_request(stepper, FORCE, FINDING);
        stepper_request(stepper, FORCE, APPLYING);
    }
}

static mpmrt_status find_potentials(stepper *stepper, const liquids *liquids) {
    const settings *settings = &stepper->world->settings;
    const double *span = stepper->bins.frame.span;
    size_t nodes = 1;
    size_t blocks = 1;
    kernel *kernel = NULL;
    for (int axis = 0; axis < settings->dimension; axis++) {
        nodes *= (size_t)span[axis];
        blocks *= (size_t)ceil(span[axis] / settings->lattice.block);
    }
    TRY(buffer_reserve_ahead(&stepper->tension, nodes * sizeof(tension_node)));
    TRY(stepper_kernel(stepper, SAMPLE, "", &kernel));
    kernel_set(kernel, "plane_range", NODE_RANGE);
    kernel_run(kernel, nodes);
    TRY(stepper_kernel(stepper, POTENTIAL, potential_defines(liquids), &kernel));
    kernel_set(kernel, "top_tension", liquids->top_tension);
    kernel_run_groups(kernel, blocks);
    return MPMRT_OK;
}

/* Finds each particle's gain of velocity. Liquids that touch no solid cannot move their own centre
 * of mass, so their mean gain is then an `error` of the grid. */
static mpmrt_status find_gains(stepper *stepper, vector *error) {
    kernel *kernel = NULL;
    step_status sums;
    TRY(status_clear(&stepper->tension_sums));
    TRY(stepper_kernel(stepper, FORCE, FINDING, &kernel));
    kernel_bind(kernel, "step_status", &stepper->tension_sums);
    kernel_run(kernel, stepper->bins.count);
    buffer_read(&stepper->tension_sums, 0, sizeof sums, &sums);
    amount all = status_tally(&sums, FROM_SURFACES, 1, 1 / stepper->units.speed);
    *error = vector_scale(all.momentum, sums.clamps == 0 && all.mass > 0 ? 1 / all.mass : 0);
    return MPMRT_OK;
}

mpmrt_status pass_tension(stepper *stepper) {
    const liquids liquids = liquids_of(stepper->world, stepper->is_coupled);
    vector error;
    kernel *kernel = NULL;
    if (!liquids.has_tension) {
        return MPMRT_OK;
    }
    time_as(stepper, "surface tension");
    TRY(find_potentials(stepper, &liquids));
    TRY(find_gains(stepper, &error));
    TRY(stepper_kernel(stepper, FORCE, APPLYING, &kernel));
    kernel_set_all(kernel, "common_error", error.at);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}
