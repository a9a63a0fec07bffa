// Sort, pass 3: finds each particle's place in the new order.
#include "mpm/sort.glsl"

layout(local_size_x = 256) in;

uint destination(Home home) {
    uint entry = find_entry(home.site);
    uint rank = atomicAdd(in_cell[entry * BLOCK_NODES + home.cell], 1u);
    if (BY_CELL) {
        return rank;
    }
    if (rank >= LAYERS) {
        return atomicAdd(layers[entries[entry].y * LAYERS].rest, 1u);
    }
    Layer layer = layers[entries[entry].y * LAYERS + rank];
    uint below = (1u << (home.cell % 32u)) - 1u;
    ivec2 before = bitCount(layer.cells & (home.cell < 32u ? uvec2(below, 0u) : uvec2(~0u, below)));
    return layer.first + uint(before.x + before.y);
}

void main() {
    uint i = thread_index();
    Record r = load_record(min(i, particle_count - 1u));
    if (i >= particle_count || pool_is_full() || !stays(r)) {
        return;
    }
    uint to = is_guest_record(r) ? counts.particles + atomicAdd(counts.guests_moved, 1u)
                                 : destination(home_of(r));
    comes_from[to] = i;
}
