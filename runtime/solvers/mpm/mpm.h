/* MLS-MPM (Hu et al. 2018). docs/method.md describes the step. */
#pragma once

#include "world/solver.h"

extern const solver_class mpm_class;
