// The sums over a particle's nodes in equation (3) (Jiang et al. 2015). A copy of the nodes in
// shared memory would be quicker to read, but leave room for half as many work groups.
#include "solvers/mpm/grid/velocities.glsl"
#include "solvers/mpm/tile/tile.glsl"

// The grid's values at a particle. Gradients are per cell. An unused member costs nothing.
struct Flow {
    vecd velocity;
    matd gradient;
    float fill;
    vecd fill_gradient;
    float fullest;    // the greatest fill among the nodes
    vecd before;      // with FLIP, the velocity before any impulse
    vec2 solid;       // the mean damage, and the mean tension over least_bulk
    uint light_nodes; // a bit for each node with less than LIGHT_FILL
};

// A node that is a cell outside a face that lies on the grid has half of this.
const float LIGHT_FILL = 1.0 / 32.0;

vec4 as_interpolated(vec4 node) {
#ifdef INTERPOLATES_OVERFILL
    node.w = max(node.w - 1.0, 0.0);
#endif
    return node;
}

void next_plane(inout Support s) {
    s.weight[0] = s.weight[0].yzwx;
    s.slope[0] = s.slope[0].yzwx;
}

// Sums one axis at a time: z, then y, then x. With `only_light` it takes just the light nodes, and
// their velocities less `base`. A GPU unrolls x, to load the next plane while it sums this one.
Flow interpolate(Support s, FarNodes far, bool only_light, vecd base) {
    const bool UNROLLS = !bool(SOFTWARE) && SUPPORT < 4;
    vec4 value = vec4(0.0), value_dx = vec4(0.0), value_dy = vec4(0.0), value_dz = vec4(0.0);
    vec3 before = vec3(0.0);
    vec2 solid = vec2(0.0);
    float fullest = 0.0;
    uint light_nodes = 0u;
    int x = 0;
    do {
        vec4 plane = vec4(0.0), plane_dy = vec4(0.0), plane_dz = vec4(0.0);
        for (int y = 0; y < SUPPORT; y++) {
            Line along_z = line_in_grid(s.first, far, x, y, node_index(Node(1u, 0u)));
            vec4 line = vec4(0.0), line_dz = vec4(0.0);
            for (int z = 0; z < SUPPORT_Z; z++) {
                uint at = index_along(along_z, z);
                vec4 node = as_interpolated(fetch_node(at));
                bool is_light = node.w < LIGHT_FILL;
                if (only_light) {
                    node = is_light ? node - vec4(widen(base), 0.0) : vec4(0.0);
                }
                float weight = s.weight[0].x * s.weight[1][y] * s.weight[2][z];
#if FLIP
                before += weight * fetch_node(at + BLOCK_NODES).xyz;
#endif
#if SOLID_MEANS
                solid += weight * fetch_node(at + solid_index(Node(0u, 0u))).xy;
#endif
                fullest = max(fullest, node.w);
                light_nodes |= uint(is_light) << ((x * SUPPORT + y) * SUPPORT_Z + z & 31);
                line += s.weight[2][z] * node;
                line_dz += s.slope[2][z] * node;
            }
            plane += s.weight[1][y] * line;
            plane_dy += s.slope[1][y] * line;
            plane_dz += s.weight[1][y] * line_dz;
        }
        value += s.weight[0].x * plane;
        value_dx += s.slope[0].x * plane;
        value_dy += s.weight[0].x * plane_dy;
        value_dz += s.weight[0].x * plane_dz;
        next_plane(s);
    } while (++x < (UNROLLS ? SUPPORT : rolled_support));
    return Flow(vecd(value), matd(mat3(value_dx.xyz, value_dy.xyz, value_dz.xyz)), value.w,
                vecd(vec3(value_dx.w, value_dy.w, value_dz.w)), fullest, vecd(before), solid,
                light_nodes);
}

// No node counts as light in a support that spans a thin wall.
Flow interpolate_own_side(Support s, bool tile_has_walls) {
    FarNodes far = tile_has_walls ? find_far_nodes(s, gathered_set()) : NO_FAR_NODES;
    Flow flow = interpolate(s, far, false, vecd(0.0));
    flow.light_nodes = far == NO_FAR_NODES ? flow.light_nodes : 0u;
    return flow;
}
