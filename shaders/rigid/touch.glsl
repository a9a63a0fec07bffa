// Where free bodies touch, or are about to touch, walls and other colliders.
#include "rigid/collider.glsl"

const uint TOUCHES_PER_POINT = 3u; // as in rigid/collider_table.c
const uint A_WALL = MAX_COLLIDERS;

struct Touch {
    vec4 place;   // w: the gap
    vec4 normal;  // towards the body; w: friction
    vec4 impulse; // on the body, so far in this substep
    uint body;
    uint other;
};

layout(std430) restrict coherent buffer touch_list {
    uint touch_count;
    Touch touches[];
};
