// The gather of a particle whose support a thin wall parts.
#include "solvers/mpm/gather.glsl"
#include "solvers/mpm/sides.glsl"

Flow gather_parted(Support s, int substep) {
    Flow flow = Flow(vecd(0.0), matd(0.0), 0.0, vecd(0.0), 0.0, vecd(0.0), vec2(0.0), 0u);
    EACH_OF_SUPPORT(k) {
        Reached at = reach_own_side(own_job, s, k, substep);
        vec4 node = as_gathered(nodes[node_index(at.node)]), value = at.weight * node;
        flow.velocity += vecd(value);
        flow.gradient += outerProduct(vecd(value), vecd(s.inverse_moment) * at.offset);
        flow.fill += value.w;
        flow.fill_gradient += value.w * vecd(s.inverse_moment) * at.offset;
        flow.fullest = max(flow.fullest, node.w);
#if SOLID_MEANS
        flow.solid += at.weight * nodes[solid_index(at.node)].xy;
#endif
#if FLIP
        flow.before += at.weight * vecd(nodes[node_index(at.node) + BLOCK_NODES]);
#endif
    }
    return flow;
}

Flow gather_anywhere(Support s, bool tile_has_walls, int substep) {
#if THIN_WALLS
    if (tile_has_walls && is_parted(own_job, s, substep)) {
        return gather_parted(s, substep);
    }
#endif
    return gather(s, false, vecd(0.0));
}
