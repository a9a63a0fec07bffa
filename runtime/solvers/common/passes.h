/* The passes that the methods share, in the order of a substep. */
#pragma once

#include "solvers/common/state.h"

/* Like world_kernel, but also with the stepper's switches, buffers and uniforms. */
mpmrt_status stepper_kernel(stepper *stepper, const char *path, const char *defines,
                            kernel **kernel);

/* Runs such a kernel with a thread for each sorted particle. */
mpmrt_status stepper_pass(stepper *stepper, const char *path, const char *defines);

/* Chooses the length of the next substep. It is the member `plan` of solver_class. */
mpmrt_status stepper_plan(void *solver, substeps *next);

/* Refuses a fixed step that is too long for the state that the plan was made from. */
mpmrt_status check_fixed_step(const stepper *stepper);

/* Copies the particles to the spare buffers in the order of their bins, and swaps the buffers. That
 * drops removed particles. They are binned where they will be in `lead` seconds. */
mpmrt_status pass_sort(stepper *stepper, double lead);

/* Applies forces, and fills each particle's work lanes. */
mpmrt_status pass_prepare(stepper *stepper);

/* Adds the impulses of surface tension, if any liquid has it. It waits for the GPU. */
mpmrt_status pass_tension(stepper *stepper);

/* Lists the neighbours, and grows the lists until they fit. It waits for the GPU. */
mpmrt_status pass_list(stepper *stepper);

/* Applies viscosity, and optionally pressure, between neighbours. */
mpmrt_status pass_pairs(stepper *stepper, bool with_pressure);

/* Adds to each particle's move a shift that evens out a viscous liquid. */
mpmrt_status pass_shift(stepper *stepper);

/* Resolves contact, moves the particles, and stores their new state. */
mpmrt_status pass_finish(stepper *stepper, bool advecting);

/* Lets neighbours of unlike liquids change places, so that they demix. */
mpmrt_status pass_exchange(stepper *stepper);

/* How many cells a particle may move in a substep. */
double most_travel(const stepper *stepper);

double smoothing_radius(const stepper *stepper);

/* Zeroes the gauges from `first` up to `end`, which are GAUGE_ constants. */
mpmrt_status gauges_clear(buffer *gauges, int first, int end);

/* Reads the gauges, and so waits for the GPU. */
readings gauges_read(const buffer *gauges);
