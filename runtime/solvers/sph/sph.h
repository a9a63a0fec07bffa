/* Weakly compressible smoothed particle hydrodynamics. */
#pragma once

#include "sim/solver.h"

extern const solver_class sph_class;
