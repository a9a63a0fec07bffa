// What a run of a script's kernel tells the host, as in scene/script_kernel.c.
#include "lib/dimension.glsl"
#include "lib/math.glsl"

const uint UPDATE_CHANGED = 1u, UPDATE_MOVED = 2u, UPDATE_PUSHED = 4u;
const int FAULT_NOT_FINITE = 0, FAULT_OUTSIDE = 1, FAULT_NOT_POSITIVE = 2, FAULT_NO_MATERIAL = 3,
          FAULT_READ_ONLY = 4, FAULT_UNFORESEEN = 5, FAULT_NOT_VELOCITY = 6;

uniform vecd domain_corner; // the near one, from the point that the script measures positions from

layout(std430) restrict buffer update_outcome {
    uint changes;
    uint culprits[8];
}
update_status;

layout(std430) buffer; // for the script's own blocks

void note_change(uint change) {
    if ((update_status.changes & change) != change) {
        atomicOr(update_status.changes, change);
    }
}

// Gives whether there is a fault.
bool fault_if(bool condition, int fault, uint id) {
    if (condition) {
        atomicMax(update_status.culprits[fault], ~id);
    }
    return condition;
}
