// The blocks and the particles that colliders can reach before the next sort, as
// solvers/mpm/near.comp lists them. Leaving the others out changes no result.
#include "solvers/mpm/sums.glsl"

// The work of one group of 64 threads: a block's nodes, or up to that many of a job's particles.
struct Visit {
    uint place; // the slot, or the job
    uint count;
    uint colliders[8]; // a bit for each
    uint particles[64];
};

#ifndef VISIT_ACCESS
#define VISIT_ACCESS readonly
#endif
layout(std430) restrict VISIT_ACCESS buffer visit_list {
    uint block_visits, particle_visits;
    Visit visits[]; // those of particles begin at block_count
};

// In cells: how far from a thin wall a node has a plane, which is as far as a particle can be from
// its nodes.
const float PLANE_REACH = 0.5 * float(SUPPORT) * sqrt(float(DIM));

const uint NO_COLLIDER = 256u;

// The first of a visit's colliders from `c` on, of `count` in all.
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
