/* The time loop that SPH, PBF and the incompressible solver share. Each substep is planned from the
 * state alone, sorts the particles, gives them their forces and nearby solids, lets a `method` find
 * their velocities, and moves them. The sort leaves behind the state that a retry goes back to. */
#pragma once

#include "solvers/common/plan.h"

mpmrt_status stepper_create(world *world, const method *method, void **solver);

/* The members of solver_class, which world/solver.h describes. */
void stepper_free(void *solver);
mpmrt_status stepper_run(void *solver, substeps substeps);
mpmrt_status stepper_scatter(void *solver, double dt);
mpmrt_status stepper_update_grid(void *solver);
mpmrt_status stepper_gather(void *solver, bool advecting);
mpmrt_status stepper_compact(void *solver);
mpmrt_status stepper_derive(void *solver, derived field, buffer *values);
void stepper_diagnose(const void *solver, report *report);
void stepper_save_plan(const void *solver, void *saved_plan);
void stepper_restore_plan(void *solver, const void *saved_plan);
void stepper_serialize_plan(codec *codec, void *saved_plan);

/* Takes a substep without recording it, as SPH's half of a substep shared with MPM. The colliders'
 * sums stay held, and the previous state stays in the spare buffers. If `status` is a failure, the
 * substep has been rolled back and must be planned again. */
mpmrt_status stepper_take_substep(stepper *stepper, double dt, step_status *status);

/* Records SPH's half of a shared substep, less gravity, which MPM records for all particles. */
void stepper_commit_coupled(stepper *stepper, const step_status *status);

/* The members of a solver_class that every method shares. */
#define STEPPER_MEMBERS                                                                            \
    .free = stepper_free, .plan = stepper_plan, .run = stepper_run, .compact = stepper_compact,    \
    .derive = stepper_derive, .diagnose = stepper_diagnose, .plan_size = sizeof(int),              \
    .save_plan = stepper_save_plan, .restore_plan = stepper_restore_plan,                          \
    .serialize_plan = stepper_serialize_plan
