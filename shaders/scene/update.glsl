// What the shaders that give a script's kernel a pass of its own have in common.
#include "lib/dimension.glsl"
#include "scene/update_shared.h"

uniform vecd domain_corner; // the near corner, as the script's GLSL measures positions

layout(std430) restrict buffer update_outcome {
    UpdateOutcome update_status;
};

void note_change(uint change) {
    if ((update_status.changes & change) != change) {
        atomicOr(update_status.changes, change);
    }
}

// Returns whether there is a fault.
bool note_fault(int fault, uint id) {
    if (fault != NO_FAULT) {
        atomicMax(update_status.culprits[fault], ~id);
    }
    return fault != NO_FAULT;
}
