/* The passes that the methods share, in the order of a substep. A request_ function starts to
 * compile the kernels of the pass above it. */
#pragma once

#include "solvers/common/state.h"

/* Like world_kernel, but also with the stepper's switches, buffers and uniforms. */
mpmrt_status stepper_kernel(stepper *stepper, const char *path, const char *defines,
                            kernel **kernel);

/* Like world_request, for such a kernel. */
void stepper_request(const stepper *stepper, const char *path, const char *defines);

/* Runs such a kernel with a thread for each sorted particle. */
mpmrt_status stepper_pass(stepper *stepper, const char *path, const char *defines);

/* Gives the length of the next substep. It is the member `plan` of solver_class. */
mpmrt_status stepper_plan(void *solver, substeps *next);

/* Refuses a fixed step that is too long for the state that the plan was made from. */
mpmrt_status check_fixed_step(const stepper *stepper);

/* Carries the plan to or from a checkpoint, so that a run goes on to the same bits. */
void stepper_serialize(void *solver, codec *codec);

/* Whether the bins are the cells of a grid. They must then cover the particles, with a margin. */
bool needs_grid(const stepper *stepper);

/* Sorts the particles' points into bins, where they will be in `lead` seconds. */
mpmrt_status pass_sort(stepper *stepper, double lead);
void request_sort(const stepper *stepper);

/* Applies forces, and fills each particle's work lanes. */
mpmrt_status pass_prepare(stepper *stepper);

/* Adds the impulses of surface tension, if any liquid has it. It waits for the GPU. */
mpmrt_status pass_tension(stepper *stepper);
void request_tension(const stepper *stepper);

/* Lists the neighbours. If the lists do not fit, the substep fails as FAILED_CROWDED. */
mpmrt_status pass_list(stepper *stepper);

/* Makes room for the lists that did not fit, or fails if there are too many neighbours. */
mpmrt_status grow_lists(stepper *stepper);

/* Whether a liquid is viscous enough to need pass_shift. */
bool needs_shift(const stepper *stepper);

/* Adds to each particle's move a shift that evens out a viscous liquid. */
mpmrt_status pass_shift(stepper *stepper);

/* Runs a kernel that ends with solvers/common/finish.glsl, or finish.comp if `kernel` is NULL. That
 * resolves contact, moves the particles, and stores their new state in the spare buffers. */
mpmrt_status pass_finish(stepper *stepper, kernel *kernel, bool advecting);

/* Once the new state is live, lets neighbours of unlike liquids change places, and so demix. */
mpmrt_status pass_exchange(stepper *stepper);
void request_exchange(const stepper *stepper);

/* Drops the particles that are gone, and keeps the others' order. `removed` is their number or, if
 * that is 0, it waits for the GPU to count them. */
mpmrt_status pass_compact(stepper *stepper, size_t removed);

/* Counts the passes that follow under `name`, if this substep is timed. */
static inline void time_as(const stepper *stepper, const char *name) {
    timer_mark(&stepper->world->timer, name, stepper->timer_weight);
}

/* How many cells a particle may move in a substep. */
double most_travel(const stepper *stepper);

double smoothing_radius(const stepper *stepper);

/* Zeroes the gauges from `first` up to `end`, which are GAUGE_ constants. */
mpmrt_status gauges_clear(buffer *gauges, int first, int end);

/* Reads the gauges, and so waits for the GPU. */
readings gauges_read(const buffer *gauges);
