// Thin walls (after CPIC, Hu et al. 2018). A node beside one has a plane through the middle of the
// wall, and a twin in the grid's second layer, which the particles behind that plane use instead.
// So the two sides share nothing, and each is an ordinary piece of MPM.
#include "solvers/mpm/sums.glsl"

// Two sets, for even and odd substeps. Each block has its nodes' planes, then whether any is set.
// A plane is the wall's normal and the node's distance in cells, times 1 + the wall's thickness.
#ifndef PLANE_ACCESS
#define PLANE_ACCESS readonly
#endif
layout(std430) restrict PLANE_ACCESS buffer node_planes {
    vec4 wall_planes[];
};

uint plane_index(Node node, int substep) {
    return (uint(substep & 1) * block_count + node.slot) * (BLOCK_NODES + 1u) + node.place;
}

bool tile_has_planes(uint job, int substep) {
    float any_set = 0.0;
    for (int corner = 0; bool(THIN_WALLS) && corner < CORNERS; corner++) {
        any_set +=
            wall_planes[plane_index(Node(slot_at(job, uint(corner)), BLOCK_NODES), substep)].x;
    }
    return any_set > 0.0;
}

// The lines along z in a support, as a uniform so that the loop over them stays rolled.
uniform int support_lines = SUPPORT * SUPPORT;

#define EACH_OF_SUPPORT(k)                                                                         \
    for (int line = 0; line < support_lines; line++)                                               \
        for (ivec3 k = ivec3(line / SUPPORT, line % SUPPORT, 0); k.z < SUPPORT_Z; k.z++)

// One node of a particle's support, for the transfers that take them one by one.
struct Reached {
    Node node;
    float weight;
    vecd offset; // from the particle, in cells
};

Reached reach_node(uint job, Support s, ivec3 k) {
    ivecd point = s.first + ivecd(k);
    const ivec4 NODES = ivec4(0, 1, 2, 3);
    float weight = dot(s.weight[0], vec4(equal(NODES, ivec4(k.x)))) *
                   dot(s.weight[1], vec4(equal(NODES, ivec4(k.y)))) *
                   dot(s.weight[2], vec4(equal(NODES, ivec4(k.z))));
    uint slot = slot_at(job, flatten(point >> findMSB(BLOCK), ivecd(2)));
    return Reached(Node(slot, flatten(point & (BLOCK - 1), ivecd(BLOCK))), weight,
                   s.to_first + vecd(k));
}

// The same on the particle's own side of any thin wall.
Reached reach_own_side(uint job, Support s, ivec3 k, int substep) {
    Reached reached = reach_node(job, s, k);
#if THIN_WALLS
    vec4 plane = wall_planes[plane_index(reached.node, substep)];
    reached.node.slot += plane.w < dot(vecd(plane), reached.offset) ? block_count : 0u;
#endif
    return reached;
}

bool is_parted(uint job, Support s, int substep) {
    uint last_slot = 0u;
    EACH_OF_SUPPORT(k) {
        last_slot = max(last_slot, reach_own_side(job, s, k, substep).node.slot);
    }
    return last_slot >= block_count;
}

// Adds the nearest counts to a channel, and gives what was added.
float add_to_grid(Node node, int channel, float amount) {
    Counts counts = counts_of(amount);
    add_to_sum(channel, sum_index(node.slot, 0, node.place), counts.whole);
    if (bool(WIDE_SUMS)) {
        add_to_sum(CHANNELS + channel, sum_index(node.slot, 0, node.place), counts.fine);
    }
    return counts.amount;
}

void add_to_grid(Node node, int channel, vecd amounts) {
    for (int axis = 0; axis < DIM; axis++) {
        add_to_grid(node, channel + axis, amounts[axis]);
    }
}
