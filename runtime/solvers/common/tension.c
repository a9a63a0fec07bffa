#include "solvers/common/tension.h"

#include "constitutive/liquids.h"
#include "solvers/common/passes.h"

/* How far a node sees solids, in cells. */
static const double NODE_RANGE = 2.2;

static mpmrt_status tension_kernel(stepper *stepper, const char *path, const char *defines,
                                   kernel **found) {
    TRY(stepper_kernel(stepper, path, defines, found));
    kernel_bind(*found, "tension_nodes", &stepper->tension);
    return MPMRT_OK;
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
    TRY(buffer_reserve_ahead(&stepper->tension, 2 * nodes * LANE_BYTES));
    TRY(tension_kernel(stepper, "solvers/common/sample.comp", "", &kernel));
    kernel_set(kernel, "face_range", NODE_RANGE);
    kernel_run(kernel, nodes);
    TRY(tension_kernel(stepper, "solvers/common/capillary.comp",
                       liquids->has_interfaces ? "#define INTERFACES 1" : "#define INTERFACES 0",
                       &kernel));
    kernel_set(kernel, "top_tension", liquids->top_tension);
    kernel_run_groups(kernel, blocks);
    return MPMRT_OK;
}

/* Liquids that touch nothing cannot move their centre, so what they would gain, in m/s, is an error
 * of the grid. */
static mpmrt_status find_gains(stepper *stepper, vector *error) {
    kernel *kernel = NULL;
    step_status sums;
    TRY(status_clear(&stepper->tension_sums));
    TRY(tension_kernel(stepper, "solvers/common/pull.comp", "#define APPLYING 0", &kernel));
    kernel_bind(kernel, "step_status", &stepper->tension_sums);
    kernel_run(kernel, stepper->bins.count);
    buffer_read(&stepper->tension_sums, 0, sizeof sums, &sums);
    amount all = status_tally(&sums, FROM_SURFACES, 1, 1 / stepper->units.speed);
    *error = vector_scale(all.momentum, sums.clamps == 0 && all.mass > 0 ? 1 / all.mass : 0);
    return MPMRT_OK;
}

mpmrt_status pass_tension(stepper *stepper) {
    const liquids liquids = liquids_of(stepper->world, stepper->is_guest);
    vector error;
    kernel *kernel = NULL;
    if (!liquids.has_tension) {
        return MPMRT_OK;
    }
    timer_mark(&stepper->world->timer, "surface tension", 1);
    TRY(find_potentials(stepper, &liquids));
    TRY(find_gains(stepper, &error));
    TRY(tension_kernel(stepper, "solvers/common/pull.comp", "#define APPLYING 1", &kernel));
    kernel_set_all(kernel, "common_error", error.at);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}
