// What a run of a script's kernel reports to the host.
#pragma once
#include "world/status_shared.h"

SHARED_UINT(UPDATE_CHANGED, 1);
SHARED_UINT(UPDATE_MOVED, 2);
SHARED_UINT(UPDATE_PUSHED, 4); // a particle has another velocity, affine matrix or material

SHARED_INT(NO_FAULT, -1);
SHARED_INT(FAULT_NOT_FINITE, 0);
SHARED_INT(FAULT_OUTSIDE, 1);
SHARED_INT(FAULT_NOT_POSITIVE, 2);
SHARED_INT(FAULT_NO_MATERIAL, 3);
SHARED_INT(FAULT_READ_ONLY, 4);
SHARED_INT(FAULT_UNFORESEEN, 5);
SHARED_INT(FAULT_NOT_VELOCITY, 6);

SHARED_STRUCT(update_outcome, UpdateOutcome) {
    uint changes;
    uint culprits[KERNEL_FAULTS]; // the complement of the least id with each fault, or 0
};
