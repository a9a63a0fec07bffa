// Sort, pass 4: copies each particle to its place in the spare storage.
#define USES_SPARE
#include "mpm/sort.glsl"

layout(local_size_x = 256) in;

uint destination(Home home, uint rank) {
    uint entry = find_entry(home.site);
    if (rank >= LAYERS) {
        return in_cell[entry * BLOCK_NODES + home.cell] + rank - LAYERS;
    }
    Layer layer = layers[entries[entry].y * LAYERS + rank];
    uint below = (1u << (home.cell % 32u)) - 1u;
    ivec2 before = bitCount(layer.cells & (home.cell < 32u ? uvec2(below, 0u) : uvec2(~0u, below)));
    return layer.first + uint(before.x + before.y);
}

void main() {
    uint i = thread_index();
    if (i >= particle_count || pool_is_full() || ranks[i] == NOWHERE) {
        return;
    }
    Record r = load_record(i);
    uint to = is_guest_record(r) ? counts.particles + ranks[i] : destination(home_of(r), ranks[i]);
    set_place(r, place_of(r));
    store_spare(to, r);
}
