/* For the methods with neighbours, whose particles would otherwise jam under shear or buoyancy. */
#pragma once

#include "solvers/common/stepper.h"

/* Adds to each particle's move a shift that evens out a viscous liquid. It follows the solve. */
mpmrt_status pass_shift(stepper *stepper);

/* Lets particles of unlike liquids change places. It follows their move. */
mpmrt_status pass_exchange(stepper *stepper);
