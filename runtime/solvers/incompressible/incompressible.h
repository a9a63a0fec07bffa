/* PIC, FLIP and APIC on a staggered grid, with a pressure solve. */
#pragma once

#include "world/solver.h"

extern const solver_class incompressible_class;
