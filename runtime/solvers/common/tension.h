/* Surface tension, on a grid whose cells are the bins. */
#pragma once

#include "solvers/common/stepper.h"

/* Adds its impulses to the prepared particles, if any liquid has it. It waits for the GPU. */
mpmrt_status pass_tension(stepper *stepper);
