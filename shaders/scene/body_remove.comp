// Removes a body's particles. The first run marks the others, and the second, after a prefix sum of
// the marks, is `moving`: it packs them into the spare storage, in the order that they had.
#define USES_SPARE
#include "generated/layout.glsl"

layout(local_size_x = 256) in;

// For each particle, how many before it stay. Then comes how many stay in all.
layout(std430) restrict buffer kept_ranks {
    uint ranks[];
};

uniform uint body;
uniform bool moving;

void main() {
    OWN_RECORD(i, r)
    bool stays = get_body(r) + 1u != body;
    if (!moving) {
        ranks[i] = uint(stays);
    } else if (stays) {
        store_spare(ranks[i], r);
    }
}
