// Keeps the two sides of a thin wall apart (after CPIC, Hu et al. 2018). A node beside a thin wall
// has a plane through the wall's middle, and a far-side copy, which the particles behind that plane
// use. So the sides share nothing, and each is plain MPM.
#include "solvers/mpm/grid/sums.glsl"
#include "solvers/mpm/step.glsl"

// There are two sets, since a particle pass that begins a transfer needs the old planes and the
// new. In a set, a block has its nodes' planes, and then whether it has any. A plane is the wall's
// normal and the node's distance in cells, times 1 + the wall's thickness.
#ifdef WRITES_PLANES
#define PLANE_ACCESS
#else
#define PLANE_ACCESS readonly
#endif
layout(std430) restrict PLANE_ACCESS buffer node_planes {
    vec4 wall_planes[];
};

uniform uint plane_set; // the newer one

// The set that a pass gathers by: the older one, if the pass goes on to a transfer.
uint gathered_set() {
    return plane_set ^ uint(runs(G2P) && runs(P2G) && transfers);
}

const uint PLANES_PER_BLOCK = BLOCK_NODES + 1u;

uint plane_index(Node node, uint set) {
    return (set * block_count + node.slot) * PLANES_PER_BLOCK + node.place;
}

// `to_node` is from a point to the plane's node, in cells.
bool is_behind(vec4 plane, vecd to_node) {
    return plane.w < dot(vecd(plane), to_node);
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
        wall_planes[plane_index(node, plane_set)] = plane;
        wall_planes[plane_index(Node(node.slot, BLOCK_NODES), plane_set)] = vec4(block_has_planes);
    }
}
#endif

bool tile_has_planes(uint job, uint set) {
    float any_set = 0.0;
    for (int corner = 0; bool(THIN_WALLS) && corner < CORNERS; corner++) {
        any_set += wall_planes[plane_index(Node(slot_at(job, uint(corner)), BLOCK_NODES), set)].x;
    }
    return any_set > 0.0;
}
