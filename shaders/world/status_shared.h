// What a run of substeps reports to the host: its first failure, and its counts.
#pragma once
#include "base/shared.h"
#include "world/ledger_shared.h"

// The causes of failure, in the order in which they can happen within a substep.
SHARED_UINT(FAILED_STRAY, 0);
SHARED_UINT(FAILED_HOLD, 1);
SHARED_UINT(FAILED_UNSTABLE, 2);
SHARED_UINT(FAILED_OVERFLOW, 3);
SHARED_UINT(FAILED_CROWDED, 4);
SHARED_UINT(FAILED_FORCE, 5);
SHARED_UINT(FAILED_TOO_FAST, 6);
SHARED_UINT(FAILED_NOT_FINITE, 7);
SHARED_UINT(CAUSES, 8);

SHARED_UINT(TALLY_BINS, 32);   // each sum is spread over this many, so that atomics seldom collide
SHARED_FLOAT(MASS_UNITS, 256); // of a tally, per mass count

SHARED_STRUCT(step_status, StepStatus) {
    uint failure;          // the least of substep * CAUSES + cause; all ones if nothing failed
    uint culprits[CAUSES]; // the least particle id, by cause
    uint clamps, removed, speed_caps, refused_shifts;
    uint tickets;                                     // the next job of solvers/mpm/tile/jobs.glsl
    uint2 tallies[TALLIED_SOURCES * 4u * TALLY_BINS]; // 64-bit, by source, then x, y, z and mass
};
