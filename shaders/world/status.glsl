// What the substeps tell the host, as in step/status.h.
#include "lib/dimension.glsl"
#include "numerics/dispatch.glsl"

const uint FAILED_STRAY = 0u, FAILED_HOLD = 1u, FAILED_UNSTABLE = 2u, FAILED_OVERFLOW = 3u,
           FAILED_CROWDED = 4u, FAILED_FORCE = 5u, FAILED_TOO_FAST = 6u, FAILED_NOT_FINITE = 7u;

// As in world/ledger.h.
const uint FROM_GRAVITY = 0u, FROM_FORCES = 1u, FROM_WALLS = 2u, FROM_DAMPING = 3u,
           FROM_SCRIPT = 4u, FROM_SINKS = 5u, FROM_CAPS = 6u, FROM_SURFACES = 7u, SOURCES = 8u;
const uint TALLY_BINS = 32u;

layout(std430) restrict buffer step_status {
    uint failure;     // the least of substep * 8 + cause
    uint culprits[8]; // the least id, by cause
    uint clamps;
    uint removed;
    uint speed_caps;
    uint refused_shifts;
    uint tickets;                             // solvers/mpm/job_queue.glsl
    uvec2 tallies[SOURCES * 4u * TALLY_BINS]; // of 64 bits; by source, then x, y, z and mass
}
status;

uint failure_code(int substep, uint cause) {
    return uint(substep) * 8u + cause;
}

void fail(int substep, uint cause, uint id) {
    atomicMin(status.failure, failure_code(substep, cause));
    atomicMin(status.culprits[cause], id);
}
