/* The time loop that SPH, PBF and the incompressible solver share. Each substep sorts the
 * particles' points, gives them their forces and nearby solids, lets a `method` find their
 * velocities, and moves them into the spare storage. It then reads one status, and keeps the new
 * state or the old. */
#pragma once

#include "solvers/common/passes.h"

/* The members of solver_class, which world/solver.h describes. */
mpmrt_status stepper_create(world *world, const void *method, void **solver);
void stepper_free(void *solver);
void stepper_request_kernels(const void *solver);
mpmrt_status stepper_run(void *solver, substeps substeps);
mpmrt_status stepper_scatter(void *solver, double dt);
mpmrt_status stepper_update_grid(void *solver);
mpmrt_status stepper_gather(void *solver, bool advecting);
mpmrt_status stepper_compact(void *solver);
mpmrt_status stepper_derive(void *solver, derived field, buffer *values);
void stepper_diagnose(const void *solver, report *report);

/* Takes a substep without recording it, as SPH's half of a substep shared with MPM. The colliders'
 * sums stay held, and the previous state stays in the spare buffers. If `status` is a failure, the
 * substep has been rolled back and must be planned again. */
mpmrt_status stepper_take_substep(stepper *stepper, double dt, step_status *status);

/* Records an accepted substep. SPH's half of a shared substep has no gravity, since MPM records
 * that for all particles. */
void stepper_record(stepper *stepper, const step_status *status, bool had_gravity);

/* The members of a solver_class that every method shares. */
#define STEPPER_MEMBERS                                                                            \
    .create = stepper_create, .free = stepper_free, .plan = stepper_plan, .run = stepper_run,      \
    .compact = stepper_compact, .derive = stepper_derive, .diagnose = stepper_diagnose,            \
    .serialize = stepper_serialize, .request_kernels = stepper_request_kernels
