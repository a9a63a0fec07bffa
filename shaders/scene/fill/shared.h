// The columns of a cut particle's row of floats: its share of a cell, and its offset to the nearest
// surface in cells. All are 0 for a particle that is not cut.
#pragma once
#include "base/shared.h"

SHARED_UINT(CUT_SHARE, 0);
SHARED_UINT(CUT_SURFACE, 1);
SHARED_UINT(CUT_COLUMNS, 4);
