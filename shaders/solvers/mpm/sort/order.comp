// Sort, pass 4: finds each particle's place in the new order.
#include "solvers/mpm/sort/sort.glsl"

layout(local_size_x = 256) in;

uint place_in_block(uint slot, Ticket ticket) {
#if SOFTWARE
    return cell_starts[slot * BLOCK_NODES + ticket.cell] + ticket.rank;
#else
    if (ticket.rank >= SORT_LAYERS) {
        return atomicAdd(layers[slot * SORT_LAYERS].overflow, 1u);
    }
    uint layer = slot * SORT_LAYERS + ticket.rank, below = (1u << (ticket.cell % 32u)) - 1u;
    ivec2 before =
        bitCount(layers[layer].cells & (ticket.cell < 32u ? uvec2(below, 0u) : uvec2(~0u, below)));
    return layers[layer].first + uint(before.x + before.y);
#endif
}

void main() {
    uint i = thread_index();
    if (i >= particle_count || pool_is_full()) {
        return;
    }
    uvec4 words = fetch_spare_lane0(i);
    Ticket ticket = Ticket(words.x, words.y, words.z);
    if (ticket.entry == AMONG_SPH) {
        comes_from[counts.particles + ticket.rank] = i;
    } else if (ticket.entry != NOWHERE) {
        comes_from[place_in_block(entries[ticket.entry].y, ticket)] = i;
    }
}
