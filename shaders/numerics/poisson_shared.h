// What the Poisson solver shares with its shaders.
#pragma once
#include "base/shared.h"

SHARED_UINT(POISSON_LEVELS, 24);
SHARED_UINT(POISSON_PLANES, 6);

// The stages of conjugate.comp. Those of the V-cycle take a level as their argument.
SHARED_INT(CG_BEGIN, 0);
SHARED_INT(CG_JUDGE, 1);
SHARED_INT(CG_TURN, 2);
SHARED_INT(CG_MULTIPLY, 3);
SHARED_INT(CG_MEASURE, 4);
SHARED_INT(CG_STEP, 5);
SHARED_INT(MG_SMOOTH, 6);
SHARED_INT(MG_RESTRICT, 7);
SHARED_INT(MG_BOTTOM, 8);
SHARED_INT(MG_PROLONG, 9);
SHARED_INT(MG_POST_SMOOTH, 10);
SHARED_INT(POISSON_STAGES, 11);

SHARED_UINT(POISSON_JOBS, 256); // the most in a phase
SHARED_UINT(CG_SUMS, 4);

SHARED_STRUCT(poisson_status, PoissonStatus) {
    float before, after; // the greatest residuals
    uint iterations;
    bool32 is_over, has_converged;
    float slope, last_slope; // r . z, in this iteration and in the one before
};
