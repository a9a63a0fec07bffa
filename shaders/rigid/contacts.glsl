// The rigid contacts of one substep.
#include "rigid/collider.glsl"

const uint A_WALL = MAX_COLLIDERS; // in place of a collider's index

layout(std430) restrict coherent buffer contact_list {
    uint contact_count;
    RigidContact contacts[];
};
