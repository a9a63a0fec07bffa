/* Position based fluids. */
#pragma once

#include "world/solver.h"

extern const solver_class pbf_class;
