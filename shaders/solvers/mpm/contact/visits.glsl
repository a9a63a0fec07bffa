// The blocks and particles that colliders can reach during a segment, which near.comp lists.
// Leaving the others out changes no result.
#include "solvers/mpm/grid/sums.glsl"

#ifndef VISIT_ACCESS
#define VISIT_ACCESS readonly
#endif
layout(std430) restrict VISIT_ACCESS buffer visit_list {
    uint block_visits, particle_visits;
    Visit visits[]; // visits of particles begin at block_count
};

// A node within this many cells of a thin wall has a plane. No particle is further from its nodes.
const float PLANE_REACH = 0.5 * float(SUPPORT) * sqrt(float(DIM));

const uint NO_COLLIDER = MAX_COLLIDERS;

// The first collider from `c` on that is near the visit. The scene has `count` colliders.
uint next_nearby(uint visit, uint c, uint count) {
    for (; c < count; c = (c | 31u) + 1u) {
        uint rest = visits[visit].colliders[c / 32u] >> (c % 32u);
        if (rest != 0u) {
            return c + uint(findLSB(rest));
        }
    }
    return NO_COLLIDER;
}

#define EACH_NEARBY(c, visit)                                                                      \
    for (uint c = next_nearby(visit, 0u, collider_count); c != NO_COLLIDER;                        \
         c = next_nearby(visit, c + 1u, collider_count))
