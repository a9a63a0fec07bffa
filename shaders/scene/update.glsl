// What the shaders that run a script's kernel have in common.
#include "lib/dimension.glsl"
#include "lib/math.glsl"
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

// Records a fault if the condition holds, and returns the condition.
bool fault_if(bool condition, int fault, uint id) {
    if (condition) {
        atomicMax(update_status.culprits[fault], ~id);
    }
    return condition;
}
