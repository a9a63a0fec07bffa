// The sources of mass and momentum in the ledger.
#pragma once
#include "base/shared.h"

SHARED_UINT(FROM_GRAVITY, 0);
SHARED_UINT(FROM_FORCES, 1);
SHARED_UINT(FROM_WALLS, 2);
SHARED_UINT(FROM_DAMPING, 3);
SHARED_UINT(FROM_SCRIPT, 4);
SHARED_UINT(FROM_SINKS, 5);
SHARED_UINT(FROM_CAPS, 6);
SHARED_UINT(FROM_SURFACES, 7);
SHARED_UINT(TALLIED_SOURCES, 8); // shaders sum the sources above, and the host the others
