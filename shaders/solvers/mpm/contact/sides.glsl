// Finds a support's nodes one by one, on the particle's side of any thin wall (after CPIC, Hu et
// al. 2018). A node beside a thin wall has a plane through the wall's middle, and a far-side copy,
// which the particles behind that plane use. So the sides share nothing, and each is plain MPM.
#include "solvers/mpm/grid/sums.glsl"
#include "solvers/mpm/step.glsl"

// Even and odd substeps have a set each. A block has its nodes' planes, then whether any is set.
// A plane is the wall's normal and the node's distance in cells, times 1 + the wall's thickness.
#ifdef WRITES_PLANES
#define PLANE_ACCESS
#else
#define PLANE_ACCESS readonly
#endif
layout(std430) restrict PLANE_ACCESS buffer node_planes {
    vec4 wall_planes[];
};

uint plane_index(Node node, int substep) {
    return (uint(substep & 1) * block_count + node.slot) * (BLOCK_NODES + 1u) + node.place;
}

#ifdef WRITES_PLANES
shared bool block_has_planes;

// A work group calls it with a thread for each node of a block, whose slot may be NOWHERE.
void store_plane(Node node, vec4 plane) {
    block_has_planes = false;
    barrier();
    if (plane != vec4(0.0)) {
        block_has_planes = true;
    }
    barrier();
    if (node.slot != NOWHERE) {
        wall_planes[plane_index(node, substep)] = plane;
        wall_planes[plane_index(Node(node.slot, BLOCK_NODES), substep)] = vec4(block_has_planes);
    }
}
#endif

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

struct SupportNode {
    Node node;
    float weight;
    vecd offset; // from the particle, in cells
};

// values[n], without the varying index that would put the vector in memory.
float component(vec4 values, int n) {
    return dot(values, vec4(equal(ivec4(0, 1, 2, 3), ivec4(n))));
}

SupportNode support_node(uint job, Support s, ivec3 k) {
    ivecd point = s.first + ivecd(k);
    float weight =
        component(s.weight[0], k.x) * component(s.weight[1], k.y) * component(s.weight[2], k.z);
    uint slot = slot_at(job, flatten(point >> findMSB(BLOCK), ivecd(2)));
    return SupportNode(Node(slot, flatten(point & (BLOCK - 1), ivecd(BLOCK))), weight,
                       s.to_first + vecd(k));
}

// The node, or its far-side copy if the particle is behind the node's plane.
SupportNode own_side_node(uint job, Support s, ivec3 k, int substep) {
    SupportNode at = support_node(job, s, k);
#if THIN_WALLS
    vec4 plane = wall_planes[plane_index(at.node, substep)];
    at.node.slot += plane.w < dot(vecd(plane), at.offset) ? block_count : 0u;
#endif
    return at;
}

bool spans_wall(uint job, Support s, int substep) {
    uint last_slot = 0u;
    EACH_OF_SUPPORT(k) {
        last_slot = max(last_slot, own_side_node(job, s, k, substep).node.slot);
    }
    return last_slot >= block_count;
}
