// What the substeps tell the host, as in solvers/mpm/passes.h.

const uint FAILED_STRAY = 0u, FAILED_UNSTABLE = 1u, FAILED_OVERFLOW = 2u, FAILED_CROWDED = 3u,
           FAILED_TOO_FAST = 4u, FAILED_NOT_FINITE = 5u;

layout(std430) restrict buffer step_status {
    uint failure; // the least of substep * 8 + cause
    uint clamps;
    uint removed;
    uint culprits[8]; // the least id, by cause
}
status;

uint failure_code(int substep, uint cause) {
    return uint(substep) * 8u + cause;
}

void fail(int substep, uint cause, uint id) {
    atomicMin(status.failure, failure_code(substep, cause));
    atomicMin(status.culprits[cause], id);
}
