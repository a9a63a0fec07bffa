// How a fused kernel or a channel fails a substep. It names no particle in `culprits`, by which the
// host tells its failures from the solver's own.
#include "scene/update_shared.h"
#include "solvers/mpm/grid/pool.glsl"
#include "solvers/mpm/step.glsl"
#include "world/status.glsl"

// `rank` is the kernel's place in the list. What follows an earlier failure is not to blame.
void fail_kernel(uint cause, int rank, int fault, uint id) {
    if (status.failure >= failure_code(substep, cause)) {
        fail(substep, cause, NOWHERE);
        atomicMax(status.kernel_culprits[rank * KERNEL_FAULTS + fault], ~id);
    }
}
