/* Position based fluids. */
#pragma once

#include "sim/solver.h"

extern const solver_class pbf_class;
