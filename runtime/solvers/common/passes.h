/* The passes that the methods share. */
#pragma once

#include "solvers/common/stepper.h"

/* As world_kernel, with the stepper's switches, buffers and uniforms too. */
mpmrt_status stepper_kernel(stepper *stepper, const char *path, const char *defines,
                            kernel **kernel);

/* Runs one with a thread for each sorted particle. */
mpmrt_status stepper_pass(stepper *stepper, const char *path, const char *defines);

/* Moves the particles to their spare storage in the order of their bins, and swaps the two. Those
 * that are gone or outside are left behind. `lead` is how far ahead they are taken to be, in s. */
mpmrt_status pass_sort(stepper *stepper, double lead);

mpmrt_status pass_prepare(stepper *stepper);

/* Lists the neighbours, with as much room as they need. It waits for the GPU. */
mpmrt_status pass_list(stepper *stepper);

/* The forces between them. */
mpmrt_status pass_pairs(stepper *stepper, bool with_pressure);

mpmrt_status pass_finish(stepper *stepper, bool advecting);

/* In cells: what a particle may move in a substep. */
double most_travel(const stepper *stepper);

double smoothing_radius(const stepper *stepper);

/* Refuses a fixed step that is too long for the state that the plan was made from. */
mpmrt_status check_fixed_step(const stepper *stepper);
