/* Weakly compressible smoothed particle hydrodynamics. */
#pragma once

#include "world/solver.h"

extern const solver_class sph_class;
