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

// For a script's kernels that are compiled into the passes. Their impulses have a tally of their
// own, in a coarser unit, since no plan foresees how large those are.
SHARED_INT(MAX_FUSED, 32);
SHARED_INT(KERNEL_FAULTS, 7); // those of scene/update_shared.h
SHARED_UINT(MAX_CHANNELS, 8);
SHARED_UINT(MAX_SEGMENT, 32); // substeps
SHARED_UINT(KERNEL_TALLY, TALLIED_SOURCES);
SHARED_FLOAT(KERNEL_TALLY_UNIT, 1024);

SHARED_STRUCT(step_status, StepStatus) {
    uint failure;          // the least of substep * CAUSES + cause; all ones if nothing failed
    uint culprits[CAUSES]; // the least particle id, by cause
    uint clamps, removed, speed_caps, refused_shifts;
    uint tickets; // the next job of solvers/mpm/tile/jobs.glsl
    uint2 tallies[(KERNEL_TALLY + 1u) * 4u * TALLY_BINS]; // 64-bit, by source, then x, y, z, mass

    uint kernels_pushed; // whether a kernel has changed a particle's velocity or position
    uint kernel_culprits[MAX_FUSED * KERNEL_FAULTS]; // the complement of the least id, or 0
    uint channel_tops[MAX_SEGMENT * MAX_CHANNELS];   // the bits of each one's greatest magnitude
};
