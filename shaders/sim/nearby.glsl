// The colliders that come near a work group. Leaving the others out changes no result.
#include "sim/collider.glsl"

shared uint nearby[MAX_COLLIDERS / 32u];
shared uint nearby_count;

// All threads call it.
void find_nearby(vecd middle, float reach, uint needed_flags) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < MAX_COLLIDERS / 32u) {
        nearby[thread] = 0u;
        nearby_count = 0u;
    }
    barrier();
    for (uint c = thread; c < collider_count; c += gl_WorkGroupSize.x) {
        bool qualifies = (colliders[c].flags & needed_flags) == needed_flags;
        if (qualifies && collider_at(c, middle).w < 1.2 * reach) {
            atomicOr(nearby[c / 32u], 1u << (c % 32u));
            atomicAdd(nearby_count, 1u);
        }
    }
    barrier();
}

// The first one from `c` on, or MAX_COLLIDERS.
uint next_nearby(uint c) {
    for (; c < collider_count; c = (c | 31u) + 1u) {
        uint rest = nearby[c / 32u] >> (c % 32u);
        if (rest != 0u) {
            return c + uint(findLSB(rest));
        }
    }
    return MAX_COLLIDERS;
}

#define EACH_NEARBY(c) for (uint c = next_nearby(0u); c < MAX_COLLIDERS; c = next_nearby(c + 1u))
