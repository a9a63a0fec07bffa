/* Chooses the length of each substep. */
#pragma once

#include "solvers/common/state.h"

/* The member `plan` of solver_class. */
mpmrt_status stepper_plan(void *solver, substeps *next);

/* Refuses a fixed step that is too long for the state that the plan was made from. */
mpmrt_status check_fixed_step(const stepper *stepper);
