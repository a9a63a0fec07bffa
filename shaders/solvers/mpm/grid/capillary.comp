// Surface tension, with a work group for each block. Finds each node's potential, down whose slope
// particle/mixture.glsl pushes the particles.
layout(local_size_x = 64) in;

#define NODE_ACCESS
#define FILLS_UNEVENLY true
#include "numerics/dispatch.glsl"
#include "rigid/collider.glsl"
#include "solvers/common/capillary.glsl"
#include "solvers/mpm/grid/table.glsl"
#include "solvers/mpm/grid/velocities.glsl"
#include "solvers/mpm/grid/walls.glsl"

Site site;
shared uint slots_around[COUNT(3)];
shared uint colliders_near[MAX_COLLIDERS / 32u];

// Finds the neighbouring blocks, and the colliders that the samples can reach.
void look_around() {
    EACH_OF(k, 3) {
        Site beside = site_of_nodes(site.block + NTH(k, 3) - 1, site.field);
        bool exists = all(lessThan(uvecd(beside.block), uvecd(block_span)));
        slots_around[k] = exists ? find_slot(beside) : NOWHERE;
    }
#if COLLIDERS
    if (gl_LocalInvocationIndex < MAX_COLLIDERS / 32u) {
        colliders_near[gl_LocalInvocationIndex] = 0u;
    }
    barrier();
    vecd middle = dx * (vecd(BLOCK * site.block - MARGIN) + 0.5 * float(BLOCK - 1));
    float reach = dx * (0.5 * float(SAMPLED - 1) * sqrt(float(DIM)) + 0.5 * float(SUPPORT));
    for (uint c = gl_LocalInvocationIndex; c < collider_count; c += 64u) {
        if (!has_flag(c, IS_SINK) && collider_at(c, middle).w < 1.2 * reach) {
            atomicOr(colliders_near[c / 32u], 1u << (c % 32u));
        }
    }
#endif
}

// This is measured from the shapes themselves, since a node with no liquid may not exist.
float share_in_solids(ivecd point) {
    float free = 1.0 - share_in_walls(point);
#if COLLIDERS
    for (uint word = 0u; 32u * word < collider_count; word++) {
        for (uint bits = colliders_near[word]; bits != 0u; bits &= bits - 1u) {
            float distance =
                collider_at(32u * word + uint(findLSB(bits)), dx * vecd(point - MARGIN)).w;
            free *= bspline_below(distance / dx, SUPPORT);
        }
    }
#endif
    return 1.0 - free;
}

vec2 sample_at(ivecd offset, bool is_free) {
    ivecd shifted = offset + BLOCK;
    Node node = Node(slots_around[AT(shifted / BLOCK, 3)], AT(shifted % BLOCK, BLOCK));
    vec4 mixture = node.slot == NOWHERE ? vec4(0.0) : nodes[mixture_index(node)];
    if (is_free) {
        return free_sample(mixture.z,
                           1.0 - (mixture.w + share_in_solids(BLOCK * site.block + offset)));
    }
    return mixture.z * vec2(mixture.y / top_tension, 1.0);
}

vecd node_spacing() {
    return vecd(1.0);
}

void main() {
    OWN_GROUP(slot, block_count)
    site = site_in(slot);
    look_around();
    vec3 potential = own_potential(top_tension);
    nodes[potential_index(Node(slot, gl_LocalInvocationIndex))] = vec4(potential, 0.0);
}
