// The block through which substeps report to the host.
#include "lib/dimension.glsl"
#include "numerics/dispatch.glsl"
#include "world/status_shared.h"

layout(std430) restrict buffer step_status {
    StepStatus status;
};

uint failure_code(int substep, uint cause) {
    return uint(substep) * CAUSES + cause;
}

void fail(int substep, uint cause, uint id) {
    atomicMin(status.failure, failure_code(substep, cause));
    atomicMin(status.culprits[cause], id);
}
