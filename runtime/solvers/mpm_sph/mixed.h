/* MPM with guests: liquids that have chosen SPH. With none of their particles, it is MPM alone. */
#pragma once

#include "world/solver.h"

extern const solver_class mixed_class;
