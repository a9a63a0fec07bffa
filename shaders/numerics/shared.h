// What the algorithms of numerics/ share with their shaders.
#pragma once
#include "base/shared.h"

// How many values one thread takes.
SHARED_UINT(REDUCE_RUN, 64);
SHARED_UINT(SORT_RUN, 64);
SHARED_UINT(SORT_DIGIT_BITS, 4);

#define SCAN_GROUP 256 // threads in a work group

// The stages of bins.comp.
SHARED_INT(BINS_CLEAR, 0);
SHARED_INT(BINS_COUNT, 1);
SHARED_INT(BINS_PLACE, 2);
SHARED_INT(BINS_ORDER, 3);

SHARED_UINT(POISSON_LEVELS, 24);
SHARED_UINT(POISSON_PLANES, 6);

// The stages of multigrid.comp. MG_BOTTOM runs all the remaining levels in one work group.
SHARED_INT(MG_COARSEN, 0);
SHARED_INT(MG_INVERT, 1);
SHARED_INT(MG_SMOOTH, 2);
SHARED_INT(MG_RESTRICT, 3);
SHARED_INT(MG_PROLONG, 4);
SHARED_INT(MG_POST_SMOOTH, 5);
SHARED_INT(MG_MULTIPLY, 6);
#define MG_BOTTOM 7

// The stages of conjugate.comp, for the residual r, its preconditioned z and the direction p.
SHARED_INT(CG_BEGIN, 0);
SHARED_INT(CG_DOT_RZ, 1);
SHARED_INT(CG_NEW_DIRECTION, 2);
SHARED_INT(CG_DOT_PAP, 3);
SHARED_INT(CG_STEP, 4);
SHARED_UINT(CG_SUMS, 4);
#define CG_GROUP 256 // threads in a work group, and the most groups
